import pytest
from fastapi.testclient import TestClient

from app.settings import Settings
from app.web.application import create_app

pytest.register_assert_rewrite("tests.support.proof")


@pytest.fixture(scope="session")
def client():
    with TestClient(create_app(Settings(deadline=120))) as client:
        yield client
