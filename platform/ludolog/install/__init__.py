"""Installs, removes and scaffolds plugins."""
