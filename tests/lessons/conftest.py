import pytest


@pytest.fixture
def desk(classroom):
    """The address of the class page."""
    return f"/teach/classes/{classroom.pk}/"


@pytest.fixture
def switch(teacher, desk):
    return lambda action: teacher.get(desk).submit(f"form:has([value={action}])", action=action)
