"""Sample data, lessons and the icon."""
