"""Templates to HTML, for the server, the static site and the widget alike."""
