"""What is shown now?"""
