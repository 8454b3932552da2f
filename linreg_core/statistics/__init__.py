"""What does the fit say, and can it be trusted?"""
