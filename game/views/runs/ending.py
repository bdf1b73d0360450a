from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_noop

from game.models import Classroom, World
from game.reports.leaderboard import Board, board_mode
from game.reports.luck import luck_line
from game.reports.mastery import lesson_of
from game.rules.options import Reason
from game.views.runs.page import RunPage
from game.words import status
from game.words.choices import reason_text
from game.words.main import ending_text
from game.words.narration import in_brief

PICTURES = {"died": "knocked-out-stars", "fainted": "sleepy", "quit": "exit-door"}


class EndPage(RunPage):
    template, title = "runs/end.html", gettext_noop("The end")

    def post(self, request: HttpRequest) -> HttpResponse:
        return self.show(reason_text(Reason("run_over")) + ".")

    def context(self) -> dict[str, Any]:
        run, player = self.run, self.run.player
        world = World.objects.select_related("classroom").get(pk=player.world_id)
        board = Board(world, player.season_id, viewer_id=player.account_id)
        hidden = board_mode(world, self.request.user) == Classroom.Board.HIDDEN
        *before_the_end, last = player.recent[0]["events"]
        return {
            "why": ending_text(player.ending),
            "picture": PICTURES.get(player.ending, "trophy-cup"),
            "latest": in_brief(before_the_end) if last["type"] == "ended" else "",
            "report": status.report(run),
            "rank": None if hidden else board.rank_of_own_run(player.score),
            "ranked": board.count(),
            "best": board.own,
            "luck": luck_line(player.rolls.all()),
            "lesson": lesson_of(player),
            "season_number": player.season.number,
            "advice": self.advice(),
        }

    def advice(self) -> str:
        """One thing to try next time."""
        run, player, world = self.run, self.run.player, self.run.world
        if player.ending == "died" and player.menu == "duel":
            if world.has_town and len(run.worn) < 3:
                return "Gold scores nothing. Spend it on a weapon, armour, a helm and boots before you go down."
            if run.facing.intent == "heavy":
                return "Defend against a heavy blow: it hurts far less, and leaves the monster off balance."
            return "Heal before every descent, and flee while you can still afford a failed try."
        if player.ending == "fainted":
            return "Fleeing from a wild creature always works. Tired ones are easier to catch, and hit more softly."
        if player.ending == "steps" and world.has_dungeon and world.has_wilds:
            return "Deep floors and new species score the most. Could any of your steps have earned more?"
        if player.ending == "died" and not world.uses_gear:
            return "Which lasts longer, fighting or running? The odds are on the buttons."
        return ""
