"""What an edited or streamed video has that a parent's has not: cuts, replays and a clock."""
