"""What can be measured about a model. It may import `app.svm`."""
