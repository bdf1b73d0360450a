from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from game.balance.warnings import unmet_warnings
from game.files.encodings import NAMED_ENCODINGS
from game.files.grid import MOST_BYTES, SheetError
from game.jobs import progress
from game.library.corrections import corrections_after, worlds_taught_by
from game.library.destination import Destination
from game.library.formats.links import attach
from game.library.formats.parsed import ParsedFile
from game.library.formats.registry import FORMATS, read_questions
from game.library.import_plan import QuestionPlan, summary_of, topic_named_after
from game.library.uploads import unpack
from game.management.arguments import add_sheet_arguments, opened, world_called
from game.media.access import usable
from game.media.storing import Uploader
from game.models import PlanEntry, Question, World
from game.models.plan import LATER
from game.turns.catalogues import read_catalogue
from game.worlds.changes import Conflict
from game.worlds.describing import describe
from game.worlds.sheets.importing import Plan
from game.worlds.sheets.layouts import LAYOUTS, Layout

FOR_QUESTIONS = ("topic", "format", "skip_unsupported")
REPORT_EVERY = 20  # files


class Command(BaseCommand):
    help = "Add and change a world's items or creatures, or the questions of its plan, from a file: all of it, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_sheet_arguments(parser)
        parser.add_argument("--dry-run", action="store_true", help="show what would change, and stop")
        parser.add_argument("--retire-rest", action="store_true", help="retire whatever the sheet leaves out")
        parser.add_argument(
            "--encoding", choices=NAMED_ENCODINGS, default="", help="of a text file that is not Unicode"
        )
        questions = parser.add_argument_group("for questions")
        questions.add_argument("--topic", metavar="NAME", help="for those that name none; default: the file's name")
        questions.add_argument("--format", choices=FORMATS, help="default: go by what the file holds")
        questions.add_argument("--skip-unsupported", action="store_true", help="leave out what cannot be played")

    def handle(self, *, table: str, file: Path, **options: Any) -> None:
        world = world_called(options["world"])
        if table != "questions" and any(options[name] for name in FOR_QUESTIONS):
            raise CommandError("--topic, --format and --skip-unsupported are for questions only.")
        try:
            if table == "questions":
                tally = self.import_questions(world, file, options)
            else:
                with opened(file) as stream:
                    data = stream.read(MOST_BYTES + 1)  # one too many, so that a larger file is refused
                tally = self.import_entries(world, LAYOUTS[table], data, Path(file).name, options)
        except (SheetError, Conflict) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"{'Would import' if options['dry_run'] else 'Imported'}: {tally}.")
        if not options["dry_run"] and world.seasons.open().contests().exists():
            self.stderr.write("A contest is open in this world, so its entrants may not all meet the same game.")

    def import_entries(self, world: World, layout: Layout, data: bytes, filename: str, options: dict[str, Any]) -> str:
        plan = Plan(world, layout, data, options["retire_rest"], encoding=options["encoding"])
        self.stderr.write(f"Read as {plan.table.source}.", style_func=str)
        if plan.table.unknown:
            self.stdout.write(f"Unknown columns, ignored: {', '.join(plan.table.unknown)}")
        if plan.problems:
            raise CommandError("\n".join(["Nothing was imported.", *map(str, plan.problems)]))
        if not options["dry_run"]:
            plan.apply(None, filename)
        for outcome in plan.outcomes:
            if outcome.status != "unchanged":
                self.stdout.write(f"{outcome.status}: {outcome.name} ({', '.join(map(str, outcome.differences))})")
        for reversal in plan.reversals:
            self.stdout.write(f"Warning: row {reversal.row}, {reversal.name}: {reversal}")
        if plan.still_retired:
            self.stdout.write(f"Still retired, with no “retired” column to say no: {', '.join(plan.still_retired)}")
        if layout.title == "creatures" and not options["dry_run"]:
            names = {outcome.name for outcome in plan.outcomes if outcome.status != "unchanged"}
            for warning in unmet_warnings(read_catalogue(world.pk), names):
                self.stdout.write(f"Warning: {warning}")
        return plan.tally()

    def read_questions(self, world: World, file: Path, options: dict[str, Any]) -> ParsedFile:
        def report(now: progress.Progress) -> None:
            if now.done == now.total or now.done % REPORT_EVERY == 0:
                self.stderr.write(f"Pictures and sounds: {now.done} of {now.total}", style_func=str)

        owner_id = world.classroom.teacher_id if world.classroom else None
        reading = options["encoding"], options["format"] or ""
        uploader = Uploader(None, owner_id, is_a_trial=options["dry_run"])
        with opened(file) as stream, progress.told_to(report):
            text, stored = unpack(stream, uploader, *reading)
        parsed = read_questions(text, *reading)
        attach(parsed, stored, lambda names: usable(None, names) | names.intersection(stored.values()))
        return parsed

    def import_questions(self, world: World, file: Path, options: dict[str, Any]) -> str:
        parsed, skip, filename = self.read_questions(world, file, options), options["skip_unsupported"], Path(file).name
        self.stderr.write(f"{FORMATS[parsed.format].name}: {parsed.source}.", style_func=str)
        classroom = world.classroom
        destination = Destination(classroom.teacher if classroom else None, [classroom])
        plan = QuestionPlan(destination, parsed, options["topic"] or topic_named_after(filename))
        if refusals := plan.refusals(skip):
            advice = [] if plan.mistakes else ["Add --skip-unsupported to import the rest."]
            raise CommandError("\n".join(["Nothing was imported.", *map(str, refusals), *advice]))
        if options["retire_rest"]:
            plan.retire_the_rest()
        change_set = None if options["dry_run"] else plan.apply(None, summary_of(filename), world=world)
        worlds = worlds_taught_by(classroom.teacher) if classroom else World.objects.filter(classroom=None)
        if change_set and (count := sum(each.times for each in corrections_after(change_set, worlds))):
            address = reverse("mark_again")
            self.stdout.write(f"Note: past answers that would now be marked differently: {count}. See {address}")
        for outcome in plan.outcomes:
            question = outcome.question
            if outcome.status != "unchanged":
                details = ", ".join(map(str, outcome.differences)) or answers_in_brief(question)
                self.stdout.write(
                    f"{outcome.status}: {question.topic.name}: {question.wording or question.name} ({details})"
                )
        for remark in plan.unsupported:
            self.stdout.write(f"Left out: {remark}")
        for line in parsed.unused:
            self.stdout.write(f"Not used: {line}")
        later = PlanEntry.objects.of(world.classroom_id).filter(topic__in=plan.stored_topics())
        stays = [f"The topic “{each}” is not yet asked, and stays so." for each in later if each.state_today == LATER]
        for note in [*plan.notes, *stays]:
            self.stdout.write(f"Note: {note}")
        return plan.tally()


def answers_in_brief(question: Question) -> str:
    names = (
        "kind",
        "right",
        "wrong",
        "tolerance",
        "unit",
        "explanation",
        "replies",
        "fixed_letter",
        "picture",
        "sound",
    )
    return ", ".join(map(str, describe(Question, None, {name: getattr(question, name) for name in names}, {})))
