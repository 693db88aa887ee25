"""Reads match notes, from a file or a message to `Note`s. `reader` runs the stages."""
