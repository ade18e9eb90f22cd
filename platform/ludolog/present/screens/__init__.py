"""The screens. None imports another: each leads on through the navigator."""
