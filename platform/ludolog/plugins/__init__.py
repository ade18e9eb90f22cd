"""Finds, installs, checks and scaffolds plugins."""
