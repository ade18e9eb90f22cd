"""Calls a game: its rules, its options, its deals and the computer player."""
