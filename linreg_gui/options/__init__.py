"""The command line's options. No Qt."""
