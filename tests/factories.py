import pickle
from functools import cache

import factory
from factory.django import DjangoModelFactory, Password

from game.classes.creating import unused_code
from game.library.planning import start_plan
from game.models import (
    Account,
    Answer,
    Classroom,
    Creature,
    Item,
    Membership,
    PlanEntry,
    Player,
    Question,
    Raid,
    Scene,
    Standing,
    Topic,
    World,
)
from game.questions.kinds import mark
from game.raids import controls
from game.turns import starting
from game.worlds.dumps import dump, load, slug_of_copy

PASSWORD = "purple-otter-77"


class AccountFactory(DjangoModelFactory):
    class Meta:
        model = Account

    username = factory.Sequence("Account {}".format)
    password = Password(PASSWORD)


class ClassroomFactory(DjangoModelFactory):
    class Meta:
        model = Classroom

    name = factory.Sequence("Class {}".format)
    teacher = factory.SubFactory(AccountFactory, is_staff=True)

    @classmethod
    def _create(cls, model_class, teacher, name):
        """As `create_class` does, but the world is read and checked only once, since most tests need a class."""
        classroom = Classroom.objects.create(teacher=teacher, name=name, code=unused_code())
        source = World.objects.get(built_in="adventure")
        start_plan(classroom, source)
        draft = pickle.loads(_pickled_draft(source, source.revision))
        draft.save(slug=slug_of_copy(source), classroom=classroom)
        return classroom


@cache
def _pickled_draft(world, revision):
    return pickle.dumps(load(dump(world)))


class MembershipFactory(DjangoModelFactory):
    class Meta:
        model = Membership

    classroom = factory.SubFactory(ClassroomFactory)
    account = factory.SubFactory(AccountFactory)


class WorldFactory(DjangoModelFactory):
    class Meta:
        model = World

    slug = factory.Sequence("world-{}".format)
    name = factory.Sequence("World {}".format)


class EntryFactory(DjangoModelFactory):
    name = factory.Sequence("Entry {}".format)
    world = factory.SubFactory(WorldFactory)

    @classmethod
    def _build(cls, model_class, **fields):
        """Rules look entries up by id, so even an unsaved one needs one."""
        entry = super()._build(model_class, **{"pk": next(_ids), **fields})
        entry.normalise()
        return entry


_ids = iter(range(10**6, 10**9))  # above those of a loaded world


class ItemFactory(EntryFactory):
    class Meta:
        model = Item

    kind = "weapon"
    price = 100


class CreatureFactory(EntryFactory):
    class Meta:
        model = Creature


class SceneFactory(EntryFactory):
    class Meta:
        model = Scene


class TopicFactory(DjangoModelFactory):
    """With a `world`, it goes into that lead's library and that class's plan, in `state`, and the world asks it."""

    class Meta:
        model = Topic

    name = factory.Sequence("Topic {}".format)

    @classmethod
    def _create(cls, model_class, world=None, state="now", **fields):
        lead = world and world.classroom and world.classroom.teacher
        topic = super()._create(model_class, **{"owner": lead, **fields})
        if world:
            plan(world, topic, state)
        return topic


def plan(world, topic, state="now", **fields):
    """`topic` may be a generator's key."""
    topic = Topic.objects.get(generator=topic) if isinstance(topic, str) else topic
    values = {"state": state, "highest_level": topic.level_count, "provisional": False, **fields}
    PlanEntry.objects.filter(classroom=world.classroom_id, provisional=True).update(state="off", provisional=False)
    PlanEntry.objects.update_or_create(classroom_id=world.classroom_id, topic=topic, defaults=values)
    World.objects.filter(pk=world.pk).update(asks_questions=True)
    world.refresh_from_db(fields=["asks_questions", "revision"])
    return topic


class QuestionFactory(DjangoModelFactory):
    class Meta:
        model = Question

    topic = factory.SubFactory(TopicFactory)
    text = factory.Sequence("Question {}?".format)
    right = "yes indeed"


class PlayerFactory(DjangoModelFactory):
    """A run begun in the real way, and then given whatever figures the test names."""

    class Meta:
        model = Player

    account = factory.SubFactory(AccountFactory)
    world = factory.SubFactory(WorldFactory)
    name = factory.Sequence("Hero {}".format)
    role = "knight"

    @classmethod
    def _create(cls, model_class, account, world, name, role, **figures):
        player = starting.start_run(account, world, name, role, None)
        Player.objects.filter(pk=player.pk).update(**figures)
        player.refresh_from_db()
        Standing.objects.filter(
            account=account, season=player.season_id, role__in=["all", role], score__lt=player.score
        ).update(player=player, score=player.score, reached_at=player.played_at)
        return player


class AnswerFactory(DjangoModelFactory):
    """Needs a `player` and a `question`, and marks what is `given`."""

    class Meta:
        model = Answer
        exclude = ["question"]

    account_id = factory.SelfAttribute("player.account_id")
    world_id = factory.SelfAttribute("player.world_id")
    topic_id = factory.SelfAttribute("question.topic_id")
    topic = factory.SelfAttribute("question.topic.name")
    question_id = factory.SelfAttribute("question.pk")
    text = factory.SelfAttribute("question.text")
    given = ""
    right = factory.LazyAttribute(lambda it: bool(it.given and mark(it.question.asked(it.question.topic), it.given)))


class RaidFactory(DjangoModelFactory):
    """Begun in the real way in a class's `world`, and then given whatever figures the test names."""

    class Meta:
        model = Raid

    boss = "golem"

    @classmethod
    def _create(cls, model_class, world, boss, **figures):
        raid = controls.start(world.classroom, world, "medium", boss)
        Raid.objects.filter(pk=raid.pk).update(**figures)
        return Raid.objects.get(pk=raid.pk)
