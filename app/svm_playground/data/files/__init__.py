"""Reading a file into a table, and choosing two columns and two classes from it."""
