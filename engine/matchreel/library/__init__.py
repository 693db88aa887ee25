"""The club's members, matches, corrections and reels."""
