"""A run, written out as a program that stands alone."""
