"""The scene format, its links, and the code to embed them."""
