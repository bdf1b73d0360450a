"""The site under measurement: its server, and the people and data in it."""

import os
import random
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from itertools import count, islice

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.utils import timezone

from benchmarks.databases import scratch_database
from benchmarks.players import PASSWORD, Browser, GamePlayer, Quester
from benchmarks.servers import MANAGE, Server
from game.classes.creating import create_class
from game.models import Account, Membership, PlanEntry, Player, Question, Roll, Standing, Topic, Turn, World
from game.roles import ROLES
from game.text import fold, loose
from game.words.vocabulary import chance_titles

_numbers = count()


def serve(workers: int = 2, **environment: str) -> Server:
    return Server([*MANAGE, "serve", "--workers", str(workers)], os.environ | environment)


@contextmanager
def serve_yardstick() -> Iterator[Server]:
    url = os.environ.get("DATABASE_URL", "")
    with tempfile.TemporaryDirectory() as folder, scratch_database(url) if url else nullcontext("") as database:
        stock = {
            "RPGSITE_DATA_DIR": folder,
            "DATABASE_URL": database,
            "DJANGO_SETTINGS_MODULE": "benchmarks.yardstick.settings",
        }
        with Server([sys.executable, "-m", "benchmarks.yardstick.serve"], os.environ | stock) as server:
            yield server


def let_the_database_settle() -> None:
    """After rows are poured in. On a real site they come slowly, and PostgreSQL's autovacuum keeps up."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


@cache
def _password_hash() -> str:
    return make_password(PASSWORD)


def new_accounts(how_many: int) -> list[Account]:
    names = [f"Bot {number}" for number in islice(_numbers, how_many)]
    return Account.objects.bulk_create(
        Account(username=n, key=fold(n), loose_key=loose(n), password=_password_hash()) for n in names
    )


class Lesson:
    def __init__(self, server: Server, language: str = "", world: str = "adventure") -> None:
        self.server = server
        teacher = Account.objects.create_user(f"Bot {next(_numbers)}", PASSWORD, is_staff=True)
        self.classroom = create_class(teacher, "7B", World.objects.get(built_in=world))
        self.classroom.language = language
        self.classroom.save()
        self.world = self.classroom.worlds.get()

    def teacher(self) -> Browser:
        return self.logged_in(self.classroom.teacher)

    def logged_in(self, account: Account) -> Browser:
        browser = Browser(self.server.port)
        browser.log_in(account.username)
        return browser

    def enrol(self, how_many: int) -> list[Account]:
        accounts = new_accounts(how_many)
        Membership.objects.bulk_create(Membership(classroom=self.classroom, account=each) for each in accounts)
        return accounts

    def players(self, how_many: int, in_page: bool = True) -> list[GamePlayer]:
        return [GamePlayer(self.server.port, each.username, self.world.slug, in_page) for each in self.enrol(how_many)]

    def questers(self, how_many: int) -> list[Quester]:
        self.set_up_quest()
        return [Quester(self.server.port, each.username, self.world.slug) for each in self.enrol(how_many)]

    def set_up_quest(self) -> None:
        """It asks generated sums, and the teacher's own questions."""
        self.classroom.plan.filter(topic__generator="chance").delete()  # which the bots cannot work out
        self.add_questions(50)

    def add_questions(self, how_many: int, topics: int = 1) -> list[Question]:
        """To new topics of the teacher's, which are now in the class's plan."""
        own = Topic.objects.bulk_create(Topic(owner=self.classroom.teacher, name=f"Unit {n}") for n in range(topics))
        PlanEntry.objects.bulk_create(PlanEntry(classroom=self.classroom, topic=each) for each in own)
        self.classroom.worlds.update(asks_questions=True)
        return Question.objects.bulk_create(
            Question(
                topic=own[n % topics],
                text=f"Which is number {n}?",
                right=[f"Right {n}"],
                wrong=[f"A{n}", f"B{n}", f"C{n}"],
            )
            for n in range(how_many)
        )

    def make_endless(self) -> None:
        """Nobody can die, and there is no last step."""
        harmless = {"battle_damage": 0, "wild_damage_min": 0, "wild_damage_max": 0, "has_dungeon": False}
        World.objects.filter(pk=self.world.pk).update(step_limit=None, **harmless)

    def multiply_catalogue(self, times: int) -> None:
        for kind in ("items", "creatures", "scenes"):
            entries = getattr(self.world, kind)
            originals = list(entries.values())
            entries.bulk_create(
                entries.model(**row | {"id": None, "name": f"{row['name']} {copy}"})
                for row in originals
                for copy in range(2, times + 1)
            )

    def add_finished_runs(self, pupils: int, runs_each: int) -> None:
        common = {"world": self.world, "season": self.world.seasons.current(), "health": 0, "base_health": 10}
        accounts = self.enrol(pupils)
        Account.objects.filter(pk__in=[each.pk for each in accounts]).update(managed_by=self.classroom)
        Player.objects.bulk_create(Player(account=each, ending="died", **common) for each in accounts * runs_each)

    def lengthen_journals(self, runs: list[int], turns: int) -> None:
        """The runs' turns lie mixed together, as a class's do. They are numbered clear of any that are played."""
        blow = {"type": "monster_hit", "foe": "Goose", "blow": ["Power", 3, 1, 1, 1], "share": 1, "damage": 3}
        Turn.objects.bulk_create(
            Turn(player_id=run, number=20_000 + number, choice="attack", events=[blow, blow], changes={"health": -6})
            for number in range(turns)
            for run in runs
        )

    def add_rolls(self, how_many: int) -> None:
        chooser, kinds = random.Random(1), list(chance_titles())
        runs = list(self.world.players.values_list("pk", flat=True))
        Roll.objects.bulk_create(
            Roll(
                player_id=chooser.choice(runs),
                turn=1,
                kind=chooser.choice(kinds),
                encounter=1,
                odds=(odds := chooser.randint(5, 95)),
                hit=chooser.random() * 100 < odds,
            )
            for _ in range(how_many)
        )
        let_the_database_settle()


@transaction.atomic
def fill_board(world: World, accounts: list[Account], runs_each: int) -> None:
    chooser, season, now = random.Random(1), world.seasons.current(), timezone.now()
    common = {"world": world, "season": season, "name": "Bot", "health": 0, "base_health": 10, "ending": "died"}
    bests = Player.objects.bulk_create(
        Player(account=each, role=chooser.choice(list(ROLES)), score=int(chooser.gauss(250, 60)), **common)
        for each in accounts
    )
    Standing.objects.bulk_create(
        Standing(season=season, account_id=run.account_id, role=role, player=run, score=run.score, reached_at=now)
        for run in bests
        for role in (Standing.ALL_ROLES, run.role)
    )
    # The other runs are copies, made in SQL because the ORM would take minutes over a million.
    columns = ", ".join(field.column for field in Player._meta.concrete_fields if field.column != "id")
    with connection.cursor() as cursor:
        for _ in range(runs_each - 1):
            cursor.execute(
                f"INSERT INTO game_player ({columns}) SELECT {columns} FROM game_player WHERE id BETWEEN %s AND %s",
                [bests[0].pk, bests[-1].pk],
            )
