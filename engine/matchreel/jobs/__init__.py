"""Work that outlives a request and a crash: taking videos in, and making reels."""
