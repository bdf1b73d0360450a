"""A class is deleted between any two of a request's queries."""

from functools import partial
from itertools import count

import pytest
from django.db import connection, transaction
from django.utils import timezone

from game.classes.deleting import delete_world
from game.models import Homework, Starter, World
from tests.practice.pages import RIGHT, follow


def statuses_when_deleted_during(request, world):
    """Repeats the request, and each time deletes the world one query later. Under a lock, a deletion would wait."""
    statuses, depth = set(), len(connection.savepoint_ids) + 1
    for moment in count():
        queries = count()

        def intrude(execute, *query, moment=moment, queries=queries):
            if len(connection.savepoint_ids) == depth and "SAVEPOINT" not in query[0] and next(queries) == moment:
                delete_world(world)
            return execute(*query)

        with transaction.atomic():
            with connection.execute_wrapper(intrude):
                statuses.add(request().status)
            if World.objects.filter(pk=world.pk).exists():
                return statuses
            transaction.set_rollback(True)


@pytest.mark.slow
@pytest.mark.parametrize("moment", ["arriving", "starting", "ending"])
def test_the_pupil_is_told_that_it_has_gone(pupil, class_world, moment):
    form = pupil.get(class_world.get_absolute_url())
    if moment == "ending":
        quitting = form.submit().go_to("quit")
    request = {
        "arriving": lambda: pupil.get(form.url),
        "starting": form.submit,
        "ending": lambda: quitting.choose("yes"),
    }[moment]
    assert statuses_when_deleted_during(request, class_world) == {200, 404}


@pytest.mark.slow
@pytest.mark.parametrize("link", ["data-starter-link", "data-practice-link", "data-homework-practice", "home", "turn"])
def test_the_same_around_practice(pupil, class_world, unit, link):
    unit(size=1)
    Starter.objects.create(world=class_world)
    Homework.objects.create(world=class_world, target=1, due=timezone.localdate())
    home = pupil.get("/")
    if link == "turn":
        request = partial(follow(home, "data-practice-link").choose, "answer", answer=RIGHT)
    else:
        request = partial(pupil.get, "/") if link == "home" else partial(follow, home, link)
    assert statuses_when_deleted_during(request, class_world) <= {200, 404}
