"""scikit-learn's five SVM estimators, with proved answers. They need the extra `sklearn`."""

from importlib.util import find_spec

if not (find_spec("sklearn") and find_spec("psutil")):
    raise ImportError('The estimators need the extra "sklearn". In a clone, run: pip install ".[sklearn]"')
