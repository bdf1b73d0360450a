"""Making a new class, and giving a class another world."""

from django.db import transaction

from game.library.planning import start_plan
from game.models import Account, Classroom, World
from game.models.classroom import new_code
from game.worlds import adding


def unused_code() -> str:
    while Classroom.objects.filter(code=(code := new_code())).exists():
        pass
    return code


@transaction.atomic
def create_class(teacher: Account, name: str, world: World) -> Classroom:
    classroom = Classroom.objects.create(teacher=teacher, name=name, code=unused_code())
    add_world(classroom, world)
    return classroom


@transaction.atomic
def add_world(classroom: Classroom, source: World) -> World:
    start_plan(classroom, source)
    return adding.add_world(classroom, source)
