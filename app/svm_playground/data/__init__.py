"""Data in and out: generated and real sets, file import and export."""
