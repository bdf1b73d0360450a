"""Accounts made from a class list."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, groupby
from operator import attrgetter

from django.db import IntegrityError, transaction
from django.db.models import QuerySet, TextChoices
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from game import formats
from game.accounts import lockouts
from game.classes import NotAllowed, custody, slips
from game.models import Account, Classroom, Membership
from game.sheets.people.entries import Entry
from game.sheets.people.names import Name, same_person
from game.text import fold, loose

MOST_NAMES = 300
LONGEST_NAME, MARK_LENGTH = 40, 12


class Style(TextChoices):
    FULL = "full", gettext_lazy("Whole name")
    INITIAL = "initial", gettext_lazy("Given name and initial")
    GIVEN = "given", gettext_lazy("Given name only")


@dataclass
class Offer:
    """What the preview proposes for one row."""

    entry: Entry
    key: str  # the same however the list is read
    ticked: bool = False
    username: str = ""
    mark: str = ""
    member: Membership | None = None  # who they are in the class already
    lookalike: str = ""  # a pupil of the class who may be the same child
    former: Membership | None = None  # who they may have been in one of the teacher's archived classes
    returns: bool = False  # whether that is so likely that the old account is offered


class NamesTaken(NotAllowed):
    def __init__(self, usernames: list[str]) -> None:
        super().__init__(
            _("No accounts were made, because some of these names now exist. Add the list again to see which.")
        )
        self.usernames = usernames


def offers_for(classroom: Classroom, teacher: Account, entries: list[Entry], style: str) -> list[Offer]:
    if (pupils := sum(not entry.left_out for entry in entries)) > MOST_NAMES:
        cause = ngettext(
            "That is {count} name. Add at most 300 at a time.",
            "That is {count} names. Add at most 300 at a time.",
            pupils,
        )
        raise NotAllowed(cause.format(count=formats.number(pupils)))
    places: Counter[int] = Counter()
    offers = []
    for entry in entries:
        places[entry.line.number] += 1
        offers.append(Offer(entry, f"{entry.line.number}.{places[entry.line.number]}"))
    people = [offer for offer in offers if offer.entry.name.given]
    for offer in people:
        offer.mark = mark_for(classroom, offer.entry.name)
    _recognise(people, list(classroom.memberships.select_related("account").order_by("pk")))
    for offer in people:
        offer.ticked = not offer.entry.left_out and not offer.member
    former = custody.former_pupils(teacher).exclude(account__in=classroom.memberships.values("account"))
    _recognise_former([offer for offer in people if offer.ticked], former)
    _name(people, style)
    return offers


def mark_for(classroom: Classroom, name: Name) -> str:
    """Lets the class know a name again, without keeping it."""
    return salted_hmac("class list", f"{classroom.pk}/{same_person(name)}", algorithm="sha256").hexdigest()[
        :MARK_LENGTH
    ]


def _recognise(people: list[Offer], members: list[Membership]) -> None:
    """Each member answers for one row at most, so a second pupil of the same name is still new."""

    def claim(offer: Offer, fitting: list[Membership]) -> None:
        if fitting and not offer.member:
            offer.member = fitting[0]
            members.remove(fitting[0])

    for offer in people:
        claim(offer, [each for each in members if each.list_mark == offer.mark])
    called = {each: same_person(Name(each.account.username)) for each in members}
    unnumbered = {each: same_person(Name(re.sub(r" \d+$", "", each.account.username))) for each in members}
    for spelling in (called, unnumbered):
        for offer in people:
            person = same_person(offer.entry.name)
            claim(offer, [each for each in members if spelling[each] == person])
    for offer in people:
        name = offer.entry.name
        short = {same_person(Name(form)) for form in (name.given, name.with_initial())}
        offer.lookalike = next((each.account.username for each in members if unnumbered[each] in short), "")


def _recognise_former(people: list[Offer], former: QuerySet[Membership]) -> None:
    """Next year's Sam may be another child. So it takes a whole name, or a list that is mostly of one old class."""
    newest_first = former.select_related("account", "classroom").order_by("-classroom_id", "pk")
    found = [_found_among(people, old, list(its)) for old, its in groupby(newest_first, attrgetter("classroom"))]
    claimed = set()
    for pairs in sorted(found, key=len, reverse=True):
        for offer, membership in pairs:
            if not offer.former and membership.account_id not in claimed:
                claimed.add(membership.account_id)
                offer.former = membership
                offer.returns = len(offer.entry.name.family) > 1 or 2 * len(pairs) > len(people)


def _found_among(people: list[Offer], old: Classroom, members: list[Membership]) -> list[tuple[Offer, Membership]]:
    """As if the list had been brought to that class."""
    there = [replace(offer, mark=mark_for(old, offer.entry.name)) for offer in people]
    _recognise(there, members)
    return [(offer, each.member) for offer, each in zip(people, there, strict=True) if each.member]


def _name(people: list[Offer], style: str) -> None:
    initials = Counter(
        loose(name.with_initial()) for name in {each.entry.name for each in people if not each.entry.left_out}
    )
    # Not `loose_key`, which is blank in accounts loaded from an older release's dump.
    taken = set(map(loose, Account.objects.values_list("username", flat=True)))
    for offer in sorted(people, key=lambda each: not each.ticked):
        if offer.former and offer.returns:
            offer.username = offer.former.account.username
            continue
        name = offer.entry.name
        if style == Style.GIVEN:
            wanted = name.given
        elif style == Style.INITIAL and initials[loose(name.with_initial())] < 2:
            wanted = name.with_initial()
        else:
            wanted = str(name)
        offer.username = next(each for each in _numbered(wanted) if loose(each) not in taken)
        taken.add(loose(offer.username))


def _numbered(name: str) -> Iterator[str]:
    for number in count(1):
        ending = f" {number}" if number > 1 else ""
        yield _shortened(name, LONGEST_NAME - len(ending)) + ending


def _shortened(name: str, room: int) -> str:
    """At a space or a hyphen, and not after "de la"."""
    if len(name) <= room:
        return name
    words = re.sub(r"[ -][^ -]*$", "", name[: room + 1]).split()
    while len(words) > 1 and words[-1].islower() and not words[0].islower():
        words.pop()
    return " ".join(words)[:room]


def enrol(
    classroom: Classroom, teacher: Account, marks: Mapping[str, str], ticket: str
) -> tuple[slips.Batch, list[Account]]:
    """`marks` has each account name, with the mark of the name on the list.

    The name of one of the teacher's former pupils means that pupil, whose password stays. They are given second.
    """
    removed = classroom.memberships.filter(removed=True).values("account")
    former = custody.former_pupils(teacher).exclude(account__in=removed).values("account")
    accounts = Account.objects.filter(pk__in=former, key__in=[fold(name) for name in marks])
    by_key = {each.key: each for each in accounts}
    batch = _create_accounts(classroom, {name: marks[name] for name in marks if fold(name) not in by_key}, ticket)
    returning = {by_key[fold(name)]: mark for name, mark in marks.items() if fold(name) in by_key}
    with transaction.atomic():
        places = [Membership(classroom=classroom, account=each, list_mark=mark) for each, mark in returning.items()]
        Membership.objects.bulk_create(places, ignore_conflicts=True)  # the form may have been sent before
        custody.entrust(accounts, classroom, teacher)
    return batch, list(returning)


def _create_accounts(classroom: Classroom, marks: Mapping[str, str], ticket: str) -> slips.Batch:
    accounts = [Account(username=name, managed_by=classroom) for name in marks]
    for account in accounts:
        account.set_name(account.username)
    if not _holders(accounts):
        for account, hashed in zip(accounts, slips.hashes(accounts, ticket), strict=True):
            account.password = hashed
        with suppress(IntegrityError):
            with transaction.atomic():
                Account.objects.bulk_create(accounts)
                Membership.objects.bulk_create(
                    Membership(classroom=classroom, account=account, list_mark=mark)
                    for account, mark in zip(accounts, marks.values(), strict=True)
                )
            lockouts.lift(marks)
            return slips.Batch([slips.slip_for(account, ticket) for account in accounts], [])
    holders = _holders(accounts)
    made = [holders[each.loose_key] for each in accounts if each.loose_key in holders]
    if len(made) == len(accounts) and all(each.managed_by_id == classroom.pk for each in made):
        batch = slips.already_given(made, ticket)
        if batch.slips:  # this same form made them
            return batch
    raise NamesTaken([each.username for each in accounts if each.loose_key in holders])


def _holders(accounts: list[Account]) -> dict[str, Account]:
    return {
        each.loose_key: each for each in Account.objects.filter(loose_key__in=[each.loose_key for each in accounts])
    }
