"""The app's widgets, in plain Python. They know no model. Start with `box.Box`."""
