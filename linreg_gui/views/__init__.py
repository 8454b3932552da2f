"""Views draw a Frame and emit gestures."""
