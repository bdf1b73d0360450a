from game.models.account import Account, Invitation, Tally
from game.models.achievements import Achievements
from game.models.answer import Answer
from game.models.audit import AuditEntry
from game.models.camp import Camp
from game.models.changes import Change, ChangeSet
from game.models.classroom import Classroom, Membership, PupilRequest
from game.models.content import Cached, Content
from game.models.creature import Creature
from game.models.daily_job import DailyJob
from game.models.entry import Entry
from game.models.homework import Homework
from game.models.item import Item
from game.models.journal import Roll, Turn
from game.models.lasting_keys import LastingKeys
from game.models.logins import PictureKey, SchoolIdentity
from game.models.media import MediaFile, Upload
from game.models.plan import PlanEntry
from game.models.player import Catch, Inventory, Player
from game.models.practice import Practice, Starter
from game.models.question import Question
from game.models.raid import Raid, Raider
from game.models.recollection import Recollection
from game.models.season import Season, Standing
from game.models.site import SiteOptions
from game.models.story import Scene, Story
from game.models.topic import Topic
from game.models.world import World

__all__ = [
    "Account",
    "Achievements",
    "Answer",
    "AuditEntry",
    "Cached",
    "Camp",
    "Catch",
    "Change",
    "ChangeSet",
    "Classroom",
    "Content",
    "Creature",
    "DailyJob",
    "Entry",
    "Homework",
    "Inventory",
    "Invitation",
    "Item",
    "LastingKeys",
    "MediaFile",
    "Membership",
    "PictureKey",
    "PlanEntry",
    "Player",
    "Practice",
    "PupilRequest",
    "Question",
    "Raid",
    "Raider",
    "Recollection",
    "Roll",
    "Scene",
    "SchoolIdentity",
    "Season",
    "SiteOptions",
    "Standing",
    "Starter",
    "Story",
    "Tally",
    "Topic",
    "Turn",
    "Upload",
    "World",
]
