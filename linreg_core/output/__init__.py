"""Results that need no drawing."""
