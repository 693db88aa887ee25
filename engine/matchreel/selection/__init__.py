"""From a match's plays and a request to a cut list. Pure and quick."""
