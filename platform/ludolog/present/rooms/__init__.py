"""What the screens of network play share."""
