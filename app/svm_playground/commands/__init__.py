"""The `svm-playground` command: serve, build, figure, grade and sheets."""
