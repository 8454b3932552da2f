"""The settings, down the left of the window."""
