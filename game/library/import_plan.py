"""Works out what importing questions would change in a library, and applies the changes atomically."""

import hashlib
import re
from collections import defaultdict
from itertools import filterfalse
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.files.grid import SheetError
from game.i18n.formats import number
from game.jobs import progress
from game.library import editing
from game.library.accepted import accepted_in, keep_accepted
from game.library.destination import Destination
from game.library.formats.parsed import ParsedFile, ParsedQuestion, Place, Remark, located
from game.library.listing import in_order
from game.library.planning import Plan
from game.library.reimporting import changes_to, keep_kinds, keep_true_and_false, match
from game.models import Account, ChangeSet, Question, Topic, World
from game.models.plan import NOW, OFF
from game.models.question import MOST_QUESTIONS
from game.models.question_checks import faults_of
from game.models.summaries import Summary, counted, excerpt, tell
from game.models.topic import MOST_TOPICS
from game.questions.asked import CHOICE, NUMBER, SEVERAL, TYPED, Asked
from game.questions.shuffling import names_letters
from game.text import fold, is_printable, quoted, tidy
from game.words.maths import undrawn
from game.worlds.changes import Edit, prepared, with_values
from game.worlds.describing import Difference, describe


class Outcome(NamedTuple):
    found: ParsedQuestion | None  # None for a question that is retired because the file leaves it out
    question: Question
    status: str  # "new", "changed", "unchanged" or "retired"
    differences: list[Difference]

    @property
    def place(self) -> Place | None:
        return self.found.place if self.found else None

    def status_label(self) -> str:
        return {
            "new": pgettext("of a question", "new"),
            "changed": pgettext("of a question", "changed"),
            "unchanged": pgettext("of a question", "unchanged"),
        }[self.status]

    def asked(self) -> Asked:
        return self.question.asked(self.question.topic)


def topic_named_after(filename: str) -> str:
    """The file's name without its extension, or the “(2)” that a second download gets."""
    stem = re.sub(r"( \(\d+\))?\.\w{2,5}$", "", tidy(filename))
    return "".join(filter(is_printable, stem))[:60].strip() or _("Questions")


def summary_of(filename: str) -> Summary:
    return Summary("imported_questions", file=excerpt(filename)) if filename else Summary("pasted")


class QuestionPlan:
    def __init__(self, destination: Destination, parsed: ParsedFile, topic: str) -> None:
        """Questions that name no topic go to `topic`. Raises SheetError if they cannot all fit."""
        self.destination, self.parsed = destination, parsed
        self.mistakes, self.unsupported = list(parsed.mistakes), list(parsed.unsupported)
        self.notes = list(parsed.notes)
        self.outcomes: list[Outcome] = []
        self.edits: list[Edit] = []
        self.topics: list[Topic] = []  # those that the questions go to
        self._replaced: list[Topic] = []  # colleagues' topics, which leave the plans
        self._stored = defaultdict[int | None, list[Question]](list)
        names: dict[str, str] = {}
        incoming = defaultdict(list)
        for found in progress.counting(parsed.found, _("Checking the questions…"), len(parsed.found)):
            if (question := self._checked(found)) and (key := self._topic_key(found, topic, names)):
                incoming[key].append((found, question))
        if len(incoming) > MOST_TOPICS:
            raise SheetError(_("One import can have {most} topics. Split it up.").format(most=number(MOST_TOPICS)))
        for key, pairs in incoming.items():
            self._add_topic(names[key], [question for _found, question in pairs])
        accepted = accepted_in(self.stored_topics()) if self.stored_topics() else {}
        for own, pairs in zip(self.topics, incoming.values(), strict=True):
            self._settle(own, [found.settings for found, _question in pairs])
            keep_true_and_false(pairs, self._stored[own.pk])
            keep_kinds(pairs, self._stored[own.pk])
            keep_accepted([question for _found, question in pairs], self._stored[own.pk], accepted)
            self._merge(own, self._without_repeats(pairs))
        for remarks in (self.mistakes, self.unsupported, self.outcomes):
            remarks.sort(key=_in_file_order)

    def count(self, status: str) -> int:
        return sum(outcome.status == status for outcome in self.outcomes)

    def counts(self) -> list[Summary]:
        return counted((status, self.count(status)) for status in ("new", "changed", "unchanged", "retired"))

    def tally(self) -> str:
        return tell(self.counts())

    def stored_topics(self) -> list[Topic]:
        return [topic for topic in self.topics if topic.pk]

    def retire_the_rest(self) -> None:
        """Retires the questions that the import leaves out, but only in the topics that it imports to."""
        kept = {outcome.question.pk for outcome in self.outcomes}
        for question in (each for topic in self.topics for each in self._stored[topic.pk]):
            if question.pk not in kept and not question.retired:
                self.edits.append(Edit(question, {"retired": True}))
                self.outcomes.append(Outcome(None, question, "retired", []))

    def fingerprint(self) -> str:
        """Of what would be overwritten, so that nothing is unless a preview showed it. Blank if nothing would be."""
        facts = [(each.question.pk, each.differences) for each in self.outcomes if each.status == "changed"]
        return hashlib.sha256(ascii(facts).encode()).hexdigest() if facts else ""

    def refusals(self, skip_unsupported: bool = False) -> list[Remark]:
        remarks = self.mistakes + ([] if skip_unsupported else self.unsupported)
        return sorted(remarks, key=_in_file_order)

    def apply(
        self, author: Account | None, summary: Summary | str, arrival: str = NOW, world: World | None = None
    ) -> ChangeSet | None:
        """Leaves out the questions that are refused. `arrival` is a key of ARRIVALS, and `world` will ask questions."""
        edits = list(map(prepared, self.edits))
        with editing.locked():
            for plan in map(Plan, self.destination.class_ids):
                plan.add(in_order(self.topics), arrival)
                for topic in filterfalse(plan.lacks, self._replaced):
                    plan.put(topic, state=OFF)
                if world:
                    plan.ask_in(world)
                edits += plan.edits()
            tallied = Summary("tallied", summary=summary, tally=self.counts())
            return editing.commit(author, tallied, edits, library_id=self.destination.owner_id)

    def _checked(self, found: ParsedQuestion) -> Question | None:
        question = Question(**found.values)
        question.normalise()
        mistakes, obstacles = faults_of(question)
        if mistakes:
            self.mistakes.append(Remark(found.place, " ".join(reversed(mistakes.values())), found))
        elif obstacles:
            self.unsupported.append(Remark(found.place, " ".join(obstacles.values()), found))
        else:
            self._note_undrawn(found.place, question)
            return question
        return None

    def _topic_key(self, found: ParsedQuestion, otherwise: str, names: dict[str, str]) -> str:
        """Blank if the name is refused. `names` collects the first spelling of each."""
        name = tidy(found.topic or otherwise)
        if (key := fold(name)) not in names:
            try:
                names[key] = Topic._meta.get_field("name").clean(name, None)
            except ValidationError as error:
                cause = _("{name} cannot be a topic’s name. {cause}").format(name=quoted(name), cause=error.messages[0])
                self.mistakes.append(Remark(found.place, cause, found))
                return ""
        return key

    def _add_topic(self, name: str, questions: list[Question]) -> None:
        topic = self.destination.topic_for(name, {each.key for each in questions}, self.stored_topics())
        self.topics.append(topic)
        for question in questions:
            question.topic = topic
        if topic.pk:
            self._stored[topic.pk] = list(topic.questions.all())
            return
        self.edits.append(Edit(topic))
        if replaced := self.destination.replaced_by(name, {each.wording for each in questions}):
            self._replaced += replaced
            note = _(
                "The plan’s “{name}” is a colleague’s, so this new topic will take its place. "
                "To keep pupils’ progress in it, open that one and make your own copy first."
            )
            self.notes.append(note.format(name=name))
        if topic.key != fold(name):
            note = _("The library has another topic called “{name}”, so this one will be “{other}”.")
            self.notes.append(note.format(name=name, other=topic.name))

    def _settle(self, topic: Topic, said: list[dict[str, Any]]) -> None:
        """A setting is what any row says. Adding a row with that cell blank therefore changes nothing."""
        after: dict[str, Any] = {}
        for settings in said:
            after |= {name: after.get(name) or value for name, value in settings.items()}
        after = {name: value for name, value in after.items() if value != getattr(topic, name)}
        if after and topic.pk:
            self.edits.append(Edit(topic, after))
            differences = describe(Topic, {name: getattr(topic, name) for name in after}, after, {})
            self.notes.append(located(quoted(topic.name), ", ".join(map(str, differences)) + "."))
        for name, value in after.items():
            setattr(topic, name, value)

    def _without_repeats(self, pairs: list[tuple[ParsedQuestion, Question]]) -> list[tuple[ParsedQuestion, Question]]:
        first: dict[str, tuple[ParsedQuestion, Question]] = {}
        typed: dict[tuple[str, ...], Place] = {}
        for found, question in pairs:
            earlier, kept = first.setdefault(question.key, (found, question))
            note, shown = "", (question.wording, question.picture, question.sound)
            if kept is not question:
                # Translators: as in “Row 5 is the same question as row 2”.
                note = _("{place} is the same question as {other}, which is the one that is kept.")
            elif question.kind in (TYPED, NUMBER) and typed.setdefault(shown, found.place) != found.place:
                note = _("{place} is worded like {other}, but wants another answer. Pupils cannot tell which is meant.")
            elif question.kind in (CHOICE, SEVERAL) and names_letters(question.right + question.wrong):
                note = _("{place} names choices by their letters, so they will keep their order.")
            elif question.kind == CHOICE and len(question.right) > 1:
                note = _("{place} has more than one right choice, and any one of them will count.")
            if note:
                other = earlier.place if kept is not question else typed.get(shown, found.place)
                self.notes.append(note.format(place=found.place, other=other.in_mid_sentence()))
        return list(first.values())

    def _note_undrawn(self, place: Place, question: Question) -> None:
        texts = question.texts()
        if formulas := [formula for text in texts if "\\" in text or "$" in text for formula in undrawn(text)]:
            note = _("{place}: {formula} cannot be drawn, so pupils will see it as it is typed.")
            self.notes.append(note.format(place=place, formula=quoted(formulas[0])))

    def _merge(self, topic: Topic, pairs: list[tuple[ParsedQuestion, Question]]) -> None:
        matches = match([question for _found, question in pairs], self._stored[topic.pk])
        if len(self._stored[topic.pk]) + matches.count(None) > MOST_QUESTIONS:
            raise SheetError(located(quoted(topic.name), editing.topic_is_full()))
        for (found, question), stored in zip(pairs, matches, strict=True):
            if stored is None:
                self.edits.append(Edit(question))
                self.outcomes.append(Outcome(found, question, "new", []))
                continue
            after = changes_to(found, question, stored)
            before = {name: getattr(stored, name) for name in after}
            merged = with_values(stored, after) if after else stored
            merged.topic = topic
            if after:
                self.edits.append(Edit(merged, after, before))
            differences = describe(Question, before, after, {})
            self.outcomes.append(Outcome(found, merged, "changed" if differences else "unchanged", differences))


def _in_file_order(each: Remark | Outcome) -> tuple[str, int]:
    return (each.place.sheet, each.place.number) if each.place else ("", 0)
