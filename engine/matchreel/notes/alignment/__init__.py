"""Joins notes with the video: which clock they are on, and then each one's moment."""
