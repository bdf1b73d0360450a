"""The page at the end of a run."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.achievements.awarding import announced_by
from game.achievements.badges import title_of
from game.achievements.remembering import run_summary_of
from game.content.sceneries import SCENERIES
from game.learning.homework import of_pupil
from game.models import Classroom
from game.play.dice_report import luck_line
from game.play.leaderboard import Board, board_mode
from game.play.views.afterwards import afterwards
from game.play.views.run_page import RunPage
from game.rules.options import Reason
from game.turns.courses import Course
from game.turns.worlds import world_by_id
from game.web.access import account_of
from game.words import status
from game.words.choices import reason_text
from game.words.levelling import perks_held
from game.words.main import ending_text
from game.words.narration import in_brief
from game.words.scene_effects import Moment, sounds_of
from game.words.staging import NOBODY, Staging, standing
from game.words.tips import tip
from game.words.transcript import why_there_is_no_journal
from game.words.vocabulary import pictured

# With its pose.
PICTURES = {"died": ("", "slumped"), "fainted": ("moment-nap", "thought"), "quit": ("moment-exit", "")}


class EndPage(RunPage):
    template, title = "play/end.html", gettext_noop("The end")

    def post(self, request: HttpRequest) -> HttpResponse:
        return self.show(reason_text(Reason("run_over")) + ".")

    def context(self) -> dict[str, Any]:
        run, player, account = self.run, self.run.player, account_of(self.request)
        world = world_by_id(player.world_id)
        board = Board(world, player.season_id, viewer_id=player.account_id, course=Course.of(player))
        hidden = board_mode(world, self.request.user) == Classroom.Board.HIDDEN
        *before_the_end, last = player.recent[0]["events"]
        return {
            "why": ending_text(player.ending),
            "scene": self.staging,
            "story_ending": run.story.shown_ending if player.ending == "won" and run.journey else "",
            "latest": in_brief(before_the_end) if last["type"] == "ended" else "",
            "report": status.report(run, title_of(account.title)),
            "rank": None if hidden else board.rank_of_own_run(player.score),
            "ranked": board.count(),
            "best": board.own,
            "luck": luck_line(player.rolls.all()),
            "gone": why_there_is_no_journal(player),
            "homework": of_pupil(account, world__classroom=world.classroom_id) if run.has_homework else [],
            "lesson": run_summary_of(player, run.catalogue),
            "advice": tip(run),
            "badges": announced_by(player),
            "perks": perks_held(run),
            **afterwards(run),
        }

    @cached_property
    def staging(self) -> Staging:
        """A win shows the last boss beaten, and in a story the scenery's finale."""
        run = self.run
        if run.player.ending != "won":
            picture, pose = PICTURES.get(run.player.ending, ("moment-trophy", ""))
            return standing(run, self.look, NOBODY._replace(picture=picture, pose=pose))
        boss = next(pictured(event) for event in run.player.recent[0]["events"] if event["type"] == "won")
        party = standing(run, self.look, NOBODY._replace(picture=boss, pose="beaten"))
        if not run.journey:
            return party
        finale = SCENERIES[run.story.scenery].finale
        return party._replace(
            backdrop=finale.backdrop,
            finale=finale.prop,
            moods=(*party.moods, "prop-grounded") if finale.is_grounded else party.moods,
            moments=(Moment("banner", "home", _("Home time!")),),
        )

    def sounds(self) -> list[str]:
        return sounds_of(self.run, self.staging.moments)
