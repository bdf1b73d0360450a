import pytest

from tests.factories import WorldFactory


@pytest.fixture
def world(db):
    return WorldFactory(slug="empty")
