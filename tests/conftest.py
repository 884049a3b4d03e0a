import pytest
from fastapi.testclient import TestClient
from threadpoolctl import threadpool_limits

from app.settings import Settings
from app.web.application import create_app

pytest.register_assert_rewrite("tests.support.proof")
threadpool_limits(1, "blas")


@pytest.fixture(scope="session")
def client():
    with TestClient(create_app(Settings(deadline=120))) as client:
        yield client
