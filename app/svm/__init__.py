"""The mathematics of the SVM. It imports nothing else of this project."""
