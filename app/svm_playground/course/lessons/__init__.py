"""Reading lesson files. docs/lessons.md describes the format, and ../built_in holds our own."""
