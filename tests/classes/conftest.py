import pytest


@pytest.fixture
def archive(teacher, desk):
    return lambda: teacher.get(desk + "year/").submit("[data-archive]")


@pytest.fixture
def bring_back(teacher, desk):
    return lambda: teacher.get(desk).submit("[data-archived] form")
