"""Every table that holds something about an account, and the columns of it that are handed over.

A column is left out if it opens the account, foretells dice, holds a question's answer or names somebody else.
`tests/privacy/test_export.py` lists those, and fails for any table or column that is in neither place.
"""

from typing import Any, NamedTuple

from django.utils.translation import gettext_noop

from game import models


class Table(NamedTuple):
    name: str  # of its file
    about: str
    model: Any
    account: str  # the look-up that leads to its account
    classroom: str  # the one that leads to its class. Blank if it belongs to the account alone
    columns: str  # each is a field, or HEADING=LOOKUP

    def lookups(self) -> dict[str, str]:
        return {each.partition("=")[0]: each.rpartition("=")[2] for each in self.columns.split()}


IN_A_RUN = ("player__account", "player__world__classroom")
IN_A_WORLD = "class=world__classroom__name world=world__name"
TABLES = [
    Table(
        "account",
        gettext_noop("The account’s name and settings."),
        models.Account,
        "pk",
        "",
        "name=username can_log_in=is_active teacher=is_staff owner=is_superuser made_by=managed_by__name "
        "last_used=used_on title portrait language reading look sounds",
    ),
    Table(
        "classes",
        gettext_noop("The classes that it has joined."),
        models.Membership,
        "account",
        "classroom",
        "class=classroom__name joined_at removed",
    ),
    Table(
        "answers",
        gettext_noop("Every answer to a question."),
        models.Answer,
        "account",
        "world__classroom",
        f"time=given_at {IN_A_WORLD} topic level question_id question=text recipe given parts right "
        "second_try=is_retry run=player raid=raider__raid practice",
    ),
    Table(
        "runs",
        gettext_noop("Every run, with its character and score."),
        models.Player,
        "account",
        "world__classroom",
        f"run=id {IN_A_WORLD} season=season__number attempt story=story__name rank character=name role score ending "
        "turns=turn steps step_limit moves searches floor health mana experience gold companion=companion__name pet "
        "trick companion_hp potions sparks deeds started_at played_at stopped_at pruned_at",
    ),
    Table(
        "turns",
        gettext_noop("Every choice in those runs, and what happened."),
        models.Turn,
        *IN_A_RUN,
        "run=player number choice events changes",
    ),
    Table("rolls", gettext_noop("Every roll of the dice."), models.Roll, *IN_A_RUN, "run=player turn kind odds hit"),
    Table(
        "bags",
        gettext_noop("What each character carries."),
        models.Inventory,
        *IN_A_RUN,
        "run=player item=item__name quantity worn",
    ),
    Table(
        "catches",
        gettext_noop("The creatures that were caught."),
        models.Catch,
        *IN_A_RUN,
        "run=player creature=creature__name hp",
    ),
    Table(
        "best-scores",
        gettext_noop("The best score on each leaderboard."),
        models.Standing,
        "account",
        "season__world__classroom",
        "world=season__world__name season=season__number role rank run=player score reached_at",
    ),
    Table(
        "contests",
        gettext_noop("The contests that it was entered for."),
        models.Season.entrants.through,
        "account",
        "season__world__classroom",
        "world=season__world__name season=season__number started_at=season__started_at",
    ),
    Table(
        "raids",
        gettext_noop("Its part in each raid."),
        models.Raider,
        "account",
        "raid__classroom",
        "raid class=raid__classroom__name boss=raid__boss character=name role turns=turn moves dealt aids active_at",
    ),
    Table(
        "practices",
        gettext_noop("Each starter or practice."),
        models.Practice,
        "account",
        "world__classroom",
        f"practice=id {IN_A_WORLD} starter questions=size turns=turn blows played_at",
    ),
    Table(
        "camp",
        gettext_noop("The camp: gold, things bought, companions and stories."),
        models.Camp,
        "account",
        "",
        "gold bought companions companion spare_growth stories met tips",
    ),
    Table(
        "badges",
        gettext_noop("Badges, and progress towards them."),
        models.Achievements,
        "account",
        "",
        "badges progress creatures",
    ),
    Table(
        "picture-login",
        gettext_noop("The animal for picture login. The three pictures are left out."),
        models.PictureKey,
        "account",
        "",
        "animal=face wrong_tries",
    ),
    Table(
        "school-sign-in",
        gettext_noop("The link to a school account."),
        models.SchoolIdentity,
        "account",
        "",
        "issuer subject",
    ),
    Table(
        "requests",
        gettext_noop("Classes that have asked for the account."),
        models.PupilRequest,
        "place__account",
        "place__classroom",
        "asked_by=classroom__name refused",
    ),
    Table(
        "log",
        gettext_noop("When its password or card was changed, or its data was downloaded."),
        models.AuditEntry,
        "pupil",
        "classroom",
        "time=at action class=classroom__name",
    ),
]
# A teacher's own work. Its contents are downloaded from the library and the classes.
TEACHING = gettext_noop("Part of its work as a teacher.")
TABLES += [
    Table("classes-led", TEACHING, models.Classroom, "teacher", "", "class=name archived_at"),
    Table("classes-shared", TEACHING, models.Classroom.co_teachers.through, "account", "", "class=classroom__name"),
    Table("topics", TEACHING, models.Topic, "owner", "", "folder name shared"),
    Table("topics-edited", TEACHING, models.Topic.editors.through, "account", "", "topic=topic__name"),
    Table("changes", TEACHING, models.ChangeSet, "author", "", "time=made_at summary"),
    Table("uploads", TEACHING, models.Upload, "teacher", "", "time=made_at file"),
    Table("actions", TEACHING, models.AuditEntry, "actor", "", "time=at action class=classroom__name"),
]
