"""Opening a fitted estimator in the widget. Nothing here imports scikit-learn."""
