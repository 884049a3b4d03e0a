"""Reading lesson files. docs/lessons.md describes the format; the lessons themselves are in app/lessons."""
