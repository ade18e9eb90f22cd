"""Draws each kind of model, and turns what is done to it into intents. It knows no screen."""
