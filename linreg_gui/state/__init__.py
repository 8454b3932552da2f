"""What is open, and the commands on it."""
