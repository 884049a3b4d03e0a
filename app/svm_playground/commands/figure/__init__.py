"""Figures from the command line. The page draws them, in a browser with no window."""
