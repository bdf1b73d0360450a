"""Who can fetch a file. `tests/web/test_permissions.py` has the usual cases."""

import pytest
from django.utils import timezone

from game.models import Classroom, Membership, PlanEntry
from tests.factories import AccountFactory, QuestionFactory, TopicFactory, plan
from tests.library.pages import edit, share
from tests.media.samples import content_of, picture, stored_picture, stored_sound
from tests.visitors import TestVisitor


@pytest.fixture
def question(class_world):
    return QuestionFactory(topic=TopicFactory(world=class_world), picture=stored_picture(), sound=stored_sound())


@pytest.fixture
def colleague(db):
    return TestVisitor(AccountFactory(is_staff=True))


def can_fetch(visitor, name):
    return visitor.get(f"/files/{name}").content == content_of(name)


def test_a_browser_may_keep_it_for_its_own_user(pupil, question):
    page = pupil.get(f"/files/{question.picture}", {"Accept-Encoding": "gzip"})
    assert page.content == content_of(question.picture) and page.headers["Content-Type"] == "image/png"
    assert page.headers["Cache-Control"].startswith("private, max-age=") and "Cookie" in page.headers["Vary"]
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert pupil.get(page.url, {"If-None-Match": page.headers["ETag"]}).status == 304


def test_a_sound_is_served_in_the_parts_that_are_asked_for(pupil, question):
    whole = content_of(question.sound)
    for wanted, part in {"0-1": whole[:2], "40-": whole[40:], "-7": whole[-7:], "9-99999": whole[9:]}.items():
        page = pupil.get(f"/files/{question.sound}", {"Range": f"bytes={wanted}"})
        assert (page.status, page.content) == (206, part) and page.headers["Content-Range"].endswith(f"/{len(whole)}")
    statuses = [pupil.get(page.url, {"Range": each}).status for each in ("bytes=99999-", "bytes=0-1,4-5", "junk")]
    assert statuses == [416, 200, 200]


def test_a_pupil_loses_it_with_the_class_or_the_question(pupil, question, teacher):
    name = question.picture
    Membership.objects.update(removed=True)
    assert not can_fetch(pupil, name)
    Membership.objects.update(removed=False)
    Classroom.objects.update(archived_at=timezone.now())
    assert not can_fetch(pupil, name)
    Classroom.objects.update(archived_at=None)
    assert can_fetch(pupil, name)
    edit(teacher, question, picture_remove="yes")
    assert not can_fetch(pupil, name) and can_fetch(pupil, question.sound)
    assert pupil.get(f"/files/{name}", {"If-None-Match": f'"{name}"'}).status == 404


def test_sharing_opens_it_to_teachers_and_a_public_world_to_players(teacher, colleague, player, question, worlds):
    assert not can_fetch(colleague, question.picture)
    share(teacher, question.topic)
    assert can_fetch(colleague, question.picture) and not can_fetch(player, question.picture)
    plan(worlds["quest"], question.topic, "later")
    assert not can_fetch(player, question.picture)
    PlanEntry.objects.update(state="now")
    assert can_fetch(player, question.picture)


def test_knowing_its_name_does_not_let_a_teacher_use_it(colleague, question):
    name, topic = question.picture, TopicFactory(owner=colleague.account)
    for fields in ({"picture": name}, {"explanation": f"![]({name})"}):
        page = colleague.get(topic.get_absolute_url()).submit("[data-editor]", text="Q?", right="a", **fields)
        assert "no longer here" in page.errors
    bringing = colleague.get(f"/teach/library/import/?topic={topic.pk}")
    preview = bringing.submit("[data-bring]", text=f"question,answer,picture\nQ?,a,{name}\nR?,b,cat.png")
    preview.submit("[data-preview]", stored=f'{{"cat.png": "{name}"}}', **{"import": "yes"})
    assert not topic.questions.exists() and not can_fetch(colleague, name)


def test_an_upload_is_its_teachers_alone_until_it_is_saved(teacher, pupil, colleague, question):
    address = f"{question.topic.get_absolute_url()}files/"
    reply = teacher.post(address, {"slot": "picture", "file": ("leaf.png", picture("green"))})
    name = stored_picture("green")
    assert name in reply.html and "leaf" not in reply.html
    assert [can_fetch(each, name) for each in (teacher, pupil, colleague)] == [True, False, False]
