"""Scenes as links, and links as snippets for course sites."""
