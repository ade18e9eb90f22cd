"""Turns events into matches: the move tree, playback, play and the list of matches."""
