"""The mathematics of the SVM."""
