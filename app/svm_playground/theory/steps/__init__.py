"""Textbook algorithms, one step at a time. Their iterates are true, and none is claimed to be optimal."""
