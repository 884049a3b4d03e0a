"""SVM Playground: certified support vector machines on points in the plane."""

__version__ = "0.1.0"
