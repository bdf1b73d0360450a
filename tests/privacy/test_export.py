"""A pupil's data: all of it is handed over, all of it is deleted, and none of it is anybody else's."""

import csv
import io
import zipfile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from game import models
from game.camp.companions import grown_camp
from game.classes import deleting
from game.models import Account, Answer, AuditEntry, Player
from game.privacy.tables import TABLES
from game.turns.practising import start_practice
from game.turns.recollections import knowledge_of
from tests.factories import AnswerFactory, MembershipFactory, PlayerFactory, RaidFactory
from tests.visitors import TestVisitor

# By model: the fields that are not in the download.
LEFT_OUT = {
    "Account": "password card withdrawals key loose_key",
    "Membership": "list_mark inherits_from",
    "Player": "seed roll_counts menu foe waiting interruptions memory journey growth met recent week rules_version "
    "base_health settled",
    "Answer": "topic_id",
    "Roll": "encounter shared",
    "Standing": "story_id",
    "Raider": "seed menu memory asked given latest round tries counted",
    "Practice": "seed menu memory asked given latest topics met retries is_retry",
    "Camp": "counted",
    "PictureKey": "pictures",
    "PupilRequest": "list_mark",
    "AuditEntry": "actor pupil source pupil_number class_number",
}
EXPORTED_OTHERWISE = {"Recollection"}  # as memory.csv
NEVER_WRITTEN = {"LogEntry"}  # the admin's own log, which UnloggedAdmin leaves empty
TEACHERS_WORK = {"Classroom", "Classroom_co_teachers", "Topic", "Topic_editors", "ChangeSet", "Upload"}


def tables_about_an_account():
    """Those that refer to one, and those that hang from a pupil's rows."""
    found, every = {Account}, list(apps.get_models(include_auto_created=True))
    for _ in every:
        parents = {each for each in found if each.__name__ not in TEACHERS_WORK}
        for model in every:
            for field in model._meta.concrete_fields:
                if field.related_model in parents or "account" in field.name or "pupil" in field.name:
                    found.add(model)
    return found


def test_every_table_that_refers_to_an_account_is_exported():
    """A new one needs a line in `game/privacy/tables.py`, and rows in the fixture `ann`."""
    names = {each.__name__ for each in tables_about_an_account()}
    assert names == {each.model.__name__ for each in TABLES} | EXPORTED_OTHERWISE | NEVER_WRITTEN


@pytest.mark.parametrize(
    "table", [each for each in TABLES if each.model.__name__ not in TEACHERS_WORK], ids=lambda t: t.name
)
def test_every_column_is_exported_or_left_out_on_purpose(table):
    used = {lookup.partition("__")[0] for lookup in table.lookups().values()}
    left_out = set(LEFT_OUT.get(table.model.__name__, "").split())
    fields = {each.name for each in table.model._meta.concrete_fields} - {"id", table.account.partition("__")[0]}
    assert (fields - used - left_out, used & left_out) == (set(), set())


@pytest.fixture
def ann(new_pupil, classroom, class_world, unit, worlds):
    """She has a row in every table, and a classmate called Zed beside her."""
    ann, zed, questions = new_pupil(username="Ann Lee"), new_pupil(username="Zed Other"), unit(size=2)
    raid = RaidFactory(world=class_world)
    for pupil, hero, given in ((ann, "Brave Otter", "=Mito<b>"), (zed, "Zed's Hero", "Zed's answer")):
        account = pupil.account
        run = PlayerFactory(account=account, world=class_world, name=hero, seed="s33d")
        AnswerFactory(player=run, question=questions[0], given=given)
        run.turns.create(number=9, choice="north", events=[])
        run.rolls.create(turn=9, kind="ambush", encounter=1, odds=20, hit=False)
        run.inventory.create(item=class_world.items.first())
        run.catches.create(creature=class_world.creatures.first(), hp=50)
        run.season.entrants.add(account)
        raid.raiders.create(account=account, name=hero, latest={"helper": "Zed's Hero"})
        start_practice(account, class_world, 5)
        grown_camp(account.pk)
        knowledge_of(account.pk)
        models.Achievements.objects.update_or_create(account=account, defaults={"badges": {"out_the_door": None}})
        models.PictureKey.objects.create(account=account, face="owl", pictures=["banana"])
        account.school_identities.create(issuer="https://id.school.example", subject=hero)
        AuditEntry.objects.record(classroom.teacher, "card", [account.pk], classroom)
    Account.objects.filter(pk=ann.account.pk).update(card="c4rd")
    ann.elsewhere = MembershipFactory(account=ann.account, classroom__name="Chess Club").classroom
    ann.elsewhere.pupil_requests.create(place=ann.account.memberships.get(classroom=classroom))
    for world in (ann.elsewhere.worlds.get(), worlds["road"]):
        run = PlayerFactory(account=ann.account, world=world, name="Elsewhere Hero")
        AnswerFactory(player=run, question=questions[1], given="Elsewhere answer")
    return ann


def files_in(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}


def column(files, name, heading):
    return [row[heading] for row in csv.DictReader(io.StringIO(files[name]))]


def test_a_pupil_gets_everything_of_their_own_and_no_secret_and_nothing_of_anybody_else(ann, classroom):
    files = files_in(ann.get("/accounts/").link("Download my data").content)
    pupils_tables = {f"{each.name}.csv" for each in TABLES if each.model.__name__ not in TEACHERS_WORK}
    assert set(files) == pupils_tables - {"actions.csv"} | {"memory.csv", "index.html"}
    assert column(files, "answers.csv", "given") == ["'=Mito<b>", "Elsewhere answer", "Elsewhere answer"]
    shown = ("Ann Lee", "Chess Club", "Brave Otter", "=Mito&lt;b&gt;", "Cells 0", "Out of the Door", "rolls.csv")
    assert [each for each in shown if each not in files["index.html"]] == []
    secrets = ("Zed", classroom.teacher.username, classroom.code, ann.account.password, "c4rd", "s33d", "banana")
    assert [each for each in secrets if each in "".join(files.values())] == []


def test_a_lead_gets_their_own_classes_part_and_the_owner_gets_it_all(ann, teacher, owner, desk, tmp_path):
    address = teacher.get(f"{desk}pupils/{ann.account.pk}/").href("Download this pupil’s data")
    part, whole = (files_in(each.get(address).content) for each in (teacher, owner))
    assert (column(part, "runs.csv", "character"), len(column(whole, "runs.csv", "character"))) == (["Brave Otter"], 3)
    assert [each for each in ("Elsewhere", "Out of the Door", "owl") if each in "".join(part.values())] == []
    assert {"camp.csv", "memory.csv", "account.csv", "school-sign-in.csv"} & set(part) == set()
    other_part = files_in(TestVisitor(ann.elsewhere.teacher).get(address).content)
    assert column(other_part, "classes.csv", "class") == ["Chess Club"]

    call_command("export_pupil", "ann lee", tmp_path / "ann.zip", stdout=io.StringIO())
    assert files_in((tmp_path / "ann.zip").read_bytes())["answers.csv"] == whole["answers.csv"]
    with pytest.raises(CommandError, match="no account called 'Nobody'"):
        call_command("export_pupil", "Nobody", tmp_path / "nobody.zip")


def test_an_earlier_right_answer_does_not_give_away_the_question_on_the_screen(pupil, class_world, unit, owner):
    (question,) = unit(size=1)
    run = PlayerFactory(account=pupil.account, world=class_world)
    AnswerFactory(player=run, question=question, given=question.right[0])

    def gives_it_away(viewer, address="/accounts/data.zip"):
        return question.right[0] in "".join(files_in(viewer.get(address).content).values())

    assert gives_it_away(pupil)
    Player.objects.update(menu="question", memory={"last": str(question.pk)})
    assert (gives_it_away(pupil), gives_it_away(owner, f"/teach/pupils/{pupil.account.pk}/data.zip")) == (False, True)
    Player.objects.update(menu="main")
    start_practice(pupil.account, class_world, 5)
    assert not gives_it_away(pupil)


def test_deleting_an_account_leaves_no_row_of_it_in_any_table(ann):
    pk = ann.account.pk
    AuditEntry.objects.record(ann.account, "pupil_data", [pk])
    tables = [(each.model, each.account) for each in TABLES if each.model.__name__ not in TEACHERS_WORK]
    tables.append((models.Recollection, "account"))
    rows = [
        (model, list(model._base_manager.filter(**{way: pk}).values_list("pk", flat=True))) for model, way in tables
    ]
    assert [model for model, ids in rows if not ids] == []
    deleting.delete_accounts(Account.objects.filter(pk=pk))
    left = {model for model, ids in rows if model._base_manager.filter(pk__in=ids).exists()}
    # These stay, and lead to nobody: a colleague's request, which now counts as refused, and the owner's log.
    assert left == {models.PupilRequest, AuditEntry}
    assert (models.PupilRequest.objects.get().place, Answer.objects.count()) == (None, 1)
    assert not AuditEntry.objects.filter(pupil=pk).exists()


def test_a_teachers_download_lists_their_work(teacher, unit):
    unit(size=1)
    files = files_in(teacher.get("/accounts/data.zip").content)
    assert (column(files, "topics.csv", "name"), "classes-led.csv" in files) == (["Cells"], True)
