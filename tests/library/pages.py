"""Short ways round the library and the plan."""

from game.models import ChangeSet, PlanEntry, Question, World
from game.turns.catalogues import catalogue_of

LIBRARY = "/teach/library/"


def edit(teacher, row, **values):
    """A question, or a topic's settings."""
    if isinstance(row, Question):
        return teacher.get(row.get_absolute_url()).submit("[data-editor]", **values)
    return settings_of(teacher, row).submit("[data-settings]", **values)


def settings_of(teacher, topic):
    return teacher.get(f"{topic.get_absolute_url()}settings/")


def act(teacher, action, questions, **fields):
    page = teacher.get(questions[0].topic.get_absolute_url())
    return page.submit("[data-questions]", action=action, question=[each.pk for each in questions], **fields)


def share(teacher, topic, shared="yes"):
    return settings_of(teacher, topic).submit("[data-sharing]", shared=shared)


def ask_to_delete(teacher, topic):
    return settings_of(teacher, topic).link("Delete the topic")


def change_page(teacher, change_set=None):
    return teacher.get(f"{LIBRARY}changes/{(change_set or ChangeSet.objects.first()).pk}/")


def undo(teacher, change_set=None):
    return change_page(teacher, change_set).submit("[data-undo]")


def plan_page(teacher, classroom):
    return teacher.get(f"/teach/classes/{classroom.pk}/plan/")


def control(page, topic, which="state"):
    """The name of one of a topic's controls on a plan page."""
    return page.one(f'[data-topic="{topic}"]')["name"].replace("state", which).rsplit(".", 1)[0]


def save_plan(page, states=(), days=(), levels=()):
    """Each maps topics' names to values."""
    names = page.form("[data-plan]")[1]
    changes = {
        next(name for name in names if name.startswith(f"{control(page, topic, which)}.")): value
        for which, values in (("state", states), ("day", days), ("levels", levels))
        for topic, value in dict(values).items()
    }
    return page.submit("[data-plan]", **changes)


def plan_of(classroom):
    """By topic's name. With None, the site's."""
    return {each.name: each.state_today for each in PlanEntry.objects.of(classroom and classroom.pk).planned()}


def asked_in(world):
    """The names of the topics that a server would ask there."""
    return sorted(each.name for each in catalogue_of(World.objects.get(pk=world.pk)).bank.topics)


def next_question(page):
    while page.menu != "question":
        page = page.play_on()
    return page


def ask_at_every_step():
    World.objects.update(question_every=1, ambush_chance=0, has_road=True, has_dungeon=False, has_wilds=False)
