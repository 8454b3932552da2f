"""Controls and read-outs around the views."""
