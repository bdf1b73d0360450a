"""Making a new class."""

from django.db import transaction

from game.models import Account, Classroom, World
from game.models.classroom import new_code
from game.worlds.adding import add_world


def unused_code() -> str:
    while Classroom.objects.filter(code=(code := new_code())).exists():
        pass
    return code


@transaction.atomic
def create_class(teacher: Account, name: str, world: World) -> Classroom:
    classroom = Classroom.objects.create(teacher=teacher, name=name, code=unused_code())
    add_world(classroom, world)
    return classroom
