"""All that is stored about one account, as a zip of CSV files and a page to read."""

import json
import zipfile
from collections.abc import Iterator
from datetime import date
from io import BytesIO
from typing import Any

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from game.achievements.badges import BADGES
from game.camp.companions import name_of, pets_of
from game.files.writing import write_csv
from game.jobs import progress
from game.languages import ENGLISH
from game.models import Account, Achievements, Camp, Classroom, SiteOptions
from game.privacy.tables import TABLES, Table
from game.questions.attachments import with_pictures_described
from game.turns.recollections import StoredKnowledge
from game.words.sums import wording

Row = dict[str, Any]
Sheet = tuple[str, str, list[Row]]  # its name, what it is about, and its rows
BY_NAME = {table.name: table for table in TABLES}


class Export:
    def __init__(self, account: Account, classes: QuerySet[Classroom] | None = None, is_own: bool = False) -> None:
        """With `classes`, it holds only what belongs to those."""
        self.account, self.classes = account, classes
        self.being_asked = _questions_being_asked(account) if is_own else set()

    def zipped(self) -> bytes:
        file, sheets = BytesIO(), list(self._sheets())
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, _about, rows in sheets:
                archive.writestr(f"{name}.csv", write_csv([list(rows[0]), *map(_cells, rows)]))
            archive.writestr("index.html", render_to_string("privacy/export.html", self._page(sheets)))
        return file.getvalue()

    def _sheets(self) -> Iterator[Sheet]:
        """Those that have any rows. Like every download, they are in English."""
        for table in progress.counting(TABLES, _("Collecting the data…"), len(TABLES)):
            with translation.override(ENGLISH):
                rows = self._rows(table)
            if rows:
                yield table.name, _(table.about), rows
        if self.classes is None and (rows := self._memory()):
            yield "memory", _("How well each question is likely to be remembered, worked out from the answers."), rows

    def _stored(self, table: Table) -> QuerySet[Any]:
        rows: QuerySet[Any] = table.model._base_manager.filter(**{table.account: self.account.pk}).order_by("pk")
        if self.classes is None:
            return rows
        return rows.filter(**{f"{table.classroom}__in": self.classes}) if table.classroom else rows.none()

    def _rows(self, table: Table) -> list[Row]:
        lookups = table.lookups()
        rows = [dict(zip(lookups, each, strict=True)) for each in self._stored(table).values_list(*lookups.values())]
        return list(map(self._in_words, rows)) if table.name == "answers" else rows

    def _in_words(self, answer: Row) -> Row:
        recipe = answer.pop("recipe")
        answer["question"] = wording(recipe) if recipe else with_pictures_described(answer["question"])
        answer["given"] = with_pictures_described(answer["given"])
        if answer["right"] and answer["question_id"] in self.being_asked:
            answer["given"], answer["parts"] = _("Hidden while this question is being asked again."), None
        return answer

    def _memory(self) -> list[Row]:
        today = timezone.localdate().toordinal()
        return [
            {
                "question_id_or_level": key,
                "last_reviewed": date.fromordinal(trace.day),
                "chance_of_recall": round(trace.recall(today), 2),
                "stability_in_days": round(trace.stability, 1),
                "difficulty": round(trace.difficulty, 1),
            }
            for key, trace in StoredKnowledge(self.account.pk).knowledge.traces.items()
        ]

    def _page(self, sheets: list[Sheet]) -> dict[str, Any]:
        is_whole = self.classes is None
        camp = Camp.objects.filter(pk=self.account.pk).first() if is_whole else None
        earned = Achievements.objects.filter(pk=self.account.pk).first() if is_whole else None
        return {
            "account": self.account,
            "is_whole": is_whole,
            "made_at": timezone.now(),
            "contact": SiteOptions.current().contact,
            "memberships": self._stored(BY_NAME["classes"]).select_related("classroom"),
            "runs": self._stored(BY_NAME["runs"]).select_related("world"),
            "files": [(f"{name}.csv", about, len(rows)) for name, about, rows in sheets],
            "answers": next((rows for name, _about, rows in sheets if name == "answers"), []),
            "camp": camp,
            "companions": [name_of(pet) for pet in pets_of(camp).values()] if camp else [],
            "badges": [_(badge.name) for key, badge in BADGES.items() if earned and key in earned.badges],
        }


def _questions_being_asked(account: Account) -> set[int]:
    """An earlier right answer would give away a question that is on the pupil's screen."""
    ids = [
        (each or {}).get("last", "")
        for each in account.players.filter(menu="question", ending="").values_list("memory", flat=True)
    ]
    for rows in (account.raiders.filter(raid__ending=""), account.practices.all()):
        ids += [str(each.get("id")) for each in rows.filter(menu="question").values_list("asked", flat=True)]
    return {int(each) for each in ids if each.isdecimal()}


def _cells(row: Row) -> list[Any]:
    def cell(value: Any) -> Any:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value

    return list(map(cell, row.values()))
