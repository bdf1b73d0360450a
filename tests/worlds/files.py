"""Worlds' files, and a world with every field changed."""

from io import BytesIO

from game.library.world_topics import add_topics
from game.media.storing import Uploader
from game.models import PlanEntry, Question, Story, Topic, World
from game.models.numbers import WorldNumbers
from game.worlds.dumps import FIELDS, InvalidWorld, copy_world
from game.worlds.world_files.reader import read_world
from game.worlds.world_files.unpacking import unpack_world
from game.worlds.world_files.writer import write_world
from tests.factories import CreatureFactory, ItemFactory, QuestionFactory, SceneFactory, TopicFactory, plan
from tests.media.samples import stored_picture, stored_sound

AWKWARD = 'Say "hi" \\(\\frac{1}{2}\\) \'\'\' """ # 👩‍🔬 é\n\n\tindented \u200f\\\n[end]\n[[items]]\\'
SMALL = r"""format_version = 1
name = "Café Crawl"
ambush_chance = 35

[[items]]
name = "Hat"
kind = "helm"
price = 120

[[creatures]]
name = "Imp"
drop = "Hat"

[[topics]]
name = "Capitals"

[[questions]]
topic = "Capitals"
text = "Capital of Perú? \\(x\\)"
right = ["Lima"]
wrong = ["Quito", "La Paz"]

[end]
"""


def edited(old, new):
    assert old in SMALL
    return SMALL.replace(old, new, 1).encode()


def refusal(data):
    try:
        read_world(data)
    except InvalidWorld as error:
        return str(error)
    return ""


def travelled(world):
    """To a public world, on a site with an empty plan if it comes from a class."""
    draft = unpack_world(BytesIO(write_world(world)), Uploader(None, None))[0].draft
    if world.classroom_id:
        PlanEntry.objects.of(None).delete()
    copy = draft.save_with_unique_name(None)
    add_topics(draft, copy, None, None)
    return copy


def heavily_edited(classroom=None):
    """Its ids have gaps, its topics' questions are interleaved, and its rows were last written in reverse order."""
    world = copy_world(World.objects.get(built_in="quest"), classroom, 'Zoë’s "Quest" \\ 🐉')
    for field in WorldNumbers._meta.fields:
        if type(value := getattr(world, field.name)) is int and value == field.default:
            setattr(world, field.name, value - 1 if value else 1)
    world.step_limit, world.question_every, world.start_health = 40, 1, 200
    world.stories_open = True
    world.save()
    Story.objects.filter(world=world, rule="tides").update(retired=True)
    world.scenes.first().delete()
    world.creatures.filter(kind="foe").first().delete()
    for rows in (world.items, world.creatures, world.scenes):
        rows.filter(pk__in=list(rows.values_list("pk", flat=True))[2::7]).update(retired=True)
    gear = dict.fromkeys(("health", "mana", "strength", "dexterity", "intellect", "armour"), -1)
    twins = [ItemFactory(world=world, name=name, price=0, **gear) for name in ("Zither", "Axe")]
    noughts = dict.fromkeys(("power", "armour", "score", "experience", "gold", "drop_chance"), 0)
    CreatureFactory(world=world, name="Aardvark", hp=3, drop=twins[1], **noughts)
    SceneFactory(world=world, name="A “quiet” spot", description="C:\\new 'and' \"old\"")
    french = {"question_language": "fr", "answer_language": "en", "is_heard": True}
    topics = [
        TopicFactory(world=world, name=name, exact_accents=name != "Art", exact_capitals=name == "Chance")
        for name in ("Zoology", "Chance", "Art")
    ]
    topics.append(TopicFactory(world=world, name="Last year", state="later", **french))
    TopicFactory(world=world, name="Empty", state="revisit")
    plan(world, "fractions", lowest_level=2, highest_level=3)
    plan(world, "chance")
    lettered = {"picture": stored_picture(), "picture_description": "Two “dots”", "picture_letters": "1,2 30,40"}
    kinds = [
        {"right": "yes␤indeed\nYes!", "wrong": 'no\n\\(x\\)\n"never"', "explanation": AWKWARD, "fixed_letter": "bd"},
        {"right": "12", "kind": "typed", "replies": "21 => The other way␤round."},
        {"right": "9.81", "tolerance": "0.1", "unit": "m/s²", "asks_unit": True, "sound": stored_sound()},
        {"kind": "match", "right": "A -> x\nB -> y", "is_reversed": True, **lettered},
    ]
    for number in range(24):
        values = kinds[number % 5 % 4] | {"retired": number % 11 == 5}
        QuestionFactory(topic=topics[-number % 4], text=f"{99 - number} {AWKWARD}", **values)
    for rows in (world.items, world.creatures, Topic.objects):
        for row in rows.all().reverse()[:8]:
            row.save()  # PostgreSQL moves a row that is written
    return world


def carried_values(world):
    """Straight from the database, and not through `dump`."""
    entries = PlanEntry.objects.of(world.classroom_id).planned()
    rows = {
        World: World.objects.filter(pk=world.pk),
        Topic: Topic.objects.filter(pk__in=entries.values("topic")),
        Question: Question.objects.filter(topic__in=entries.values("topic")),
    }
    in_the_plan = {
        **{name: list(entries.values_list(name)) for name in ("lowest_level", "highest_level")},
        **{
            name: [(each.state == state,) for each in entries]
            for name, state in (("retired", "later"), ("revisit", "revisit"))
        },
    }
    found = {("Topic", name): values for name, values in in_the_plan.items()}
    for model, fields in FIELDS.items():
        own = (rows[model] if model in rows else model.objects.filter(world=world)).order_by("pk")
        for name, field in fields.items():
            if (model.__name__, name) not in found:
                found[model.__name__, name] = list(own.values_list(f"{name}__name" if field.is_relation else name))
    return found
