import pytest

from svm_playground.api.operations.importing import ImportReply, UnsettledReply


@pytest.fixture
def upload(client):
    def post(content, status=200, **query):
        response = client.post("/api/v1/import", params=query, content=content)
        assert response.status_code == status, response.text
        (ImportReply if status == 200 else UnsettledReply).model_validate_json(response.content, strict=True)
        return response.json()

    return post
