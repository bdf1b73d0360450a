"""List columns that replace a field. They are functions, since Django prefers a field to a method of the same name."""

from typing import Any

from django.contrib import admin
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.models import Account, ChangeSet, Classroom, Creature, Entry, Player
from game.models.story import StoryEntry
from game.words.names import untranslated


@admin.display(description=gettext_lazy("name"), ordering="name")
def name(row: Any) -> str:
    return row.shown_name


@admin.display(description=gettext_lazy("description"), ordering="description")
def description(entry: Entry) -> str:
    return entry.shown_description


@admin.display(description=pgettext_lazy("field", "drop"), ordering="drop__name")
def drop(creature: Creature) -> str:
    return creature.drop.shown_name if creature.drop else ""


@admin.display(description=gettext_lazy("story"), ordering="story__name")
def story(entry: StoryEntry) -> str:
    return entry.story.shown_name if entry.story else ""


@admin.display(description=gettext_lazy("what"))
def summary(change_set: ChangeSet) -> str:
    return change_set.shown_summary


@admin.display(description=gettext_lazy("account name"), ordering="username")
def username(account: Account) -> str:
    return untranslated(account.username)


@admin.display(description=gettext_lazy("teacher"), ordering="teacher")
def teacher(classroom: Classroom) -> str:
    return untranslated(classroom.teacher.username)


@admin.display(description=gettext_lazy("character name"), ordering="name")
def character_name(player: Player) -> str:
    return untranslated(player.name)
