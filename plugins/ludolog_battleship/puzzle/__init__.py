"""The logic puzzle: find a fleet from the tallies of its rows and columns."""
