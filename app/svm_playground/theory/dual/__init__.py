"""The dual, seen four ways: as forces, as two hulls, written out, and set by hand."""
