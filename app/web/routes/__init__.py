"""The API. Each module has one group of routes, with its own request and reply models."""
