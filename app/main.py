"""For `uvicorn app.main:app` in a checkout. It is not installed."""

from svm_playground.web.application import create_server

app = create_server()
