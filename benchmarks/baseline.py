"""The server that one would write first: SVC and its grid behind FastAPI."""

from typing import Any

from fastapi import FastAPI, Response
from orjson import OPT_SERIALIZE_NUMPY, dumps
from threadpoolctl import threadpool_limits

from benchmarks.peers import as_arrays, svc_frame

app = FastAPI()
threadpool_limits(1, "blas")


@app.get("/healthz")
def health() -> str:
    return "ok"


@app.post("/api/v1/solve")
def solve(request: dict[str, Any]) -> Response:
    model = {name: request[name] for name in ("kernel", "gamma", "C")}
    grid = svc_frame(*as_arrays(request), model).round(3)
    return Response(dumps({"status": "optimal", "grid": grid}, option=OPT_SERIALIZE_NUMPY))
