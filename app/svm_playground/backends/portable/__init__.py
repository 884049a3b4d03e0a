"""The same modules for a browser, which has neither scipy, cvxopt nor orjson. See `use_portable`."""
