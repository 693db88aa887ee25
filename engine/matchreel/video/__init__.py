"""Reading video: what a file holds, its frames and its sound, by its own timestamps."""
