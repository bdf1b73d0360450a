"""Django's own admin, scoped to each teacher's worlds, with every edit recorded for undo."""

from game.admin.accounts import AccountAdmin, ClassroomAdmin
from game.admin.base import GameAdminSite
from game.admin.changes import ChangeSetAdmin
from game.admin.entries import CreatureAdmin, ItemAdmin, SceneAdmin, StoryAdmin
from game.admin.runs import PlayerAdmin
from game.admin.worlds import WorldAdmin
from game.models import Account, ChangeSet, Classroom, Creature, Item, Player, Scene, Story, World

site = GameAdminSite()
site.register(Item, ItemAdmin)
site.register(Creature, CreatureAdmin)
site.register(Scene, SceneAdmin)
site.register(Story, StoryAdmin)
site.register(World, WorldAdmin)
site.register(ChangeSet, ChangeSetAdmin)
site.register(Player, PlayerAdmin)
site.register(Classroom, ClassroomAdmin)
site.register(Account, AccountAdmin)
