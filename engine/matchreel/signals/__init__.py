"""Measuring a video once, in independent pieces, and storing the measurements."""
