"""The studio, a local web app. Only `server` and `views` need NiceGUI; the other modules work without it."""
