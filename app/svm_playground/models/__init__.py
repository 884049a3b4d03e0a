"""From points and a choice of model to a proved classifier."""
