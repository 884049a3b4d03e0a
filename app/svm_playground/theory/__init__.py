"""What can be measured about a model."""
