"""What the screens that show a board share: their models, their layout and their input."""
