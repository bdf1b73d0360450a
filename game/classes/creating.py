"""Making a new class."""

from django.db import transaction

from game.models import Account, Classroom, World
from game.models.classroom import new_code
from game.worlds.adding import add_world
from game.worlds.built_in_worlds import install_built_in_worlds


def unused_code() -> str:
    while Classroom.objects.filter(code=(code := new_code())).exists():
        pass
    return code


@transaction.atomic
def create_class(teacher: Account, name: str, world: World | None = None) -> Classroom:
    install_built_in_worlds()
    classroom = Classroom.objects.create(teacher=teacher, name=name, code=unused_code())
    add_world(classroom, world or World.objects.get(built_in="adventure"))
    return classroom
