import pytest


@pytest.fixture
def sword(class_world):
    return class_world.items.get(name="Sword of Diligence")


@pytest.fixture
def goose(class_world):
    return class_world.creatures.get(name="Corridor Goose")
