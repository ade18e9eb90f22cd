"""The app in a browser. `page/` draws, `session` runs the presenters, and `serving/` joins them."""
