"""Pictures and video, drawn by hidden copies of the views."""
