"""One update, in words and formulas."""
