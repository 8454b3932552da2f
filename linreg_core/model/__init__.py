"""Which numbers are fitted?"""
