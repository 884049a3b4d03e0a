"""A solved scene as a figure, a table or a script."""
