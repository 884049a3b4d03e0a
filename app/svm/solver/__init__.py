"""The numerical methods behind `app.svm.solve`. docs/solver.md explains how they fit together."""
