"""Saved work, samples and lessons."""
