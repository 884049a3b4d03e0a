"""Lessons and their reader, homework, and marking."""
