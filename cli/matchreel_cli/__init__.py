"""The `matchreel` command."""
