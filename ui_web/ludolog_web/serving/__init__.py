"""Serves the page and its sessions from the computer, and decides who may come in."""
