"""Run by hand: `make bench`, or `make bench ARGS="descent drawing"` for some of the groups."""
