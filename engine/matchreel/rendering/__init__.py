"""Turning a cut list into a reel, and a match into pictures of what was found."""
