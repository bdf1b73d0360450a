from tests.lessons.conftest import desk  # noqa: F401 - a fixture
