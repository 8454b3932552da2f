"""Marks, axes and labels in pixels. They know nothing of Frames."""
