"""The server: HTTP, queues, helper processes and pages. Only this package imports FastAPI."""
