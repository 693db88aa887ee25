"""Getting a video from a link, without letting the link reach anything private."""
