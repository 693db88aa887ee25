"""What the club has stored: its database, its files, and the corrections to its matches."""
