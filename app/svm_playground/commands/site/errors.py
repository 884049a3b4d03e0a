class BuildError(ValueError):
    """Names the cause and the remedy."""
