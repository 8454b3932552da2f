"""How is one update made?"""
