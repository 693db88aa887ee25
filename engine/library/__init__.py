"""What is remembered about a match besides its signals."""
