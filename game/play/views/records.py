"""A run's read-only pages. The pupil's teacher may open them too."""

from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_noop

from game.achievements.badges import title_of
from game.models import Roll, Turn
from game.play.views import dice_pages
from game.play.views.run_page import RunPage
from game.play.views.start import rules_context
from game.web.access import account_of
from game.web.responses import page_of
from game.words import status
from game.words.levelling import perks_held
from game.words.narration import passage
from game.words.ranks import twists_of
from game.words.staging import standing
from game.words.story_rules import rule_of
from game.words.transcript import transcript, why_there_is_no_journal
from game.words.tricks import trick

JOURNAL_PAGE = 50


class Record(RunPage):
    teachers_too = True


class StatusPage(Record):
    template, path, title = "play/status.html", "status/", gettext_noop("Status")

    def context(self) -> dict[str, Any]:
        run = self.run
        return {
            "report": status.report(run, title_of(account_of(self.request).title) if run.is_own else ""),
            "role": run.role,
            "worn": [item.shown_name for item in run.worn.values()],
            "scene": standing(run, self.look),
            "trick": run.player.trick and trick(run.player.trick),
            "twists": twists_of(run.player.rank),
            "story_rule": rule_of(run.story),
            "perks": perks_held(run),
        }


class CollectionPage(Record):
    template, path, title = "play/collection.html", "collection/", gettext_noop("Collection")

    def context(self) -> dict[str, Any]:
        catalogue = self.run.catalogue
        counts = Counter(self.run.player.catches.values_list("creature_id", flat=True))
        caught = [(catalogue.creatures[pk], count) for pk, count in counts.items() if pk in catalogue.creatures]
        missing = [each for each in self.run.cast.wild if each.pk not in counts]
        return {"caught": caught, "missing": missing, "page": page_of(self.request, missing)}


class JournalPage(Record):
    template, path, title = "play/journal.html", "journal/", gettext_noop("Journal")

    def context(self) -> dict[str, Any]:
        turns = Turn.objects.of(self.run.player).order_by("-number")
        page = page_of(self.request, turns, JOURNAL_PAGE)
        return {
            "page": page,
            "entries": [(turn.number, passage(turn.events, turn.changes)) for turn in page],
            "gone": why_there_is_no_journal(self.run.player),
        }


class Transcript(Record):
    lane = "reports"

    def get(self, request: HttpRequest) -> HttpResponse:
        lines = transcript(self.run, Turn.objects.of(self.run.player).order_by("number"))
        return HttpResponse("\n".join(lines) + "\n", "text/plain; charset=utf-8")


class DicePage(Record):
    lane = "reports"
    template, path, title = "play/dice.html", "dice/", gettext_noop("Dice report")

    def context(self) -> dict[str, Any]:
        return {
            "findings": dice_pages.charted(Roll.objects.of(self.run.player)),
            "csv_url": self.base_url + "dice.csv",
            "gone": why_there_is_no_journal(self.run.player),
        }


class DiceFile(Record):
    lane = "reports"

    def get(self, request: HttpRequest) -> HttpResponse:
        return dice_pages.rolls_file(Roll.objects.of(self.run.player))


class RulesPage(Record):
    template, path, title = "play/run_rules.html", "rules/", gettext_noop("Rules")

    def context(self) -> dict[str, Any]:
        return rules_context(self.request, self.run.catalogue, self.run.player.step_limit, self.run.player.story_id)
