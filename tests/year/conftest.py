import pytest

from tests.lessons.conftest import desk, switch  # noqa: F401 - fixtures


@pytest.fixture
def archive(teacher, desk):  # noqa: F811
    return lambda: teacher.get(desk + "year/").submit("[data-archive]")


@pytest.fixture
def bring_back(teacher, desk):  # noqa: F811
    return lambda: teacher.get(desk).submit("[data-archived] form")
