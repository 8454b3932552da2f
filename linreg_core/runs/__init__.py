"""What did a whole run do?"""
