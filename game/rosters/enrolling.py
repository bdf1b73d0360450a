"""Accounts made from a class list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from django.db import IntegrityError, transaction
from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from game.accounts import custody, digests, lockouts
from game.errors import NotAllowed
from game.goals.filling import update_goal
from game.i18n import formats
from game.models import Account, Classroom, Membership
from game.models.account import LONGEST_NAME
from game.rosters import former_pupils, slip_passwords
from game.rosters.lists.entries import Entry
from game.rosters.lists.names import Name, comparison_key
from game.text import loose

MOST_NAMES = 300


class Style(TextChoices):
    FULL = "full", gettext_lazy("Whole name")
    INITIAL = "initial", gettext_lazy("Given name and initial")
    GIVEN = "given", gettext_lazy("Given name only")


@dataclass
class Offer:
    """What the preview proposes for one row."""

    entry: Entry
    key: str  # identifies the row, even if the list is read again with other settings
    ticked: bool = False
    new_name: str = ""  # the username, if a new account is made
    mark: str = ""
    member: Membership | None = None  # set if the pupil is already in the class
    lookalike: str = ""  # a pupil of the class who may be the same child
    former: list[Membership] = field(default_factory=list)  # possible matches in the teacher's archived classes
    assumed: Membership | None = None  # the match in `former` that is selected by default

    @property
    def username(self) -> str:
        return self.assumed.account.username if self.assumed else self.new_name


class NamesTaken(NotAllowed):
    def __init__(self, usernames: list[str]) -> None:
        super().__init__(
            _("No accounts were made, because some of these names now exist. Add the list again to see which.")
        )
        self.usernames = usernames


def offers_for(
    classroom: Classroom, teacher: Account, entries: list[Entry], style: str, typed: Mapping[str, str]
) -> list[Offer]:
    """`typed` has the names that the teacher has typed in, by their rows' keys."""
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
        offer.mark = name_digest(classroom, offer.entry.name)
    keys = digests.every_key(digests.LIST_NAME)
    _recognise(classroom, people, keys)
    for offer in people:
        offer.ticked = not offer.entry.left_out and not offer.member
    _recognise_former(classroom, teacher, offers, typed, keys)
    _name(people, style)
    return offers


def name_digest(classroom: Classroom, name: Name) -> str:
    """A keyed hash of the name, by which the class can recognise it on a later list without storing it."""
    return _mark(digests.current_key(digests.LIST_NAME), classroom.pk, comparison_key(name))


def _mark(key: str, class_id: int, person: str) -> str:
    return digests.digest(key, f"{class_id}/{person}")


def _unnumbered(account: Account) -> str:
    return comparison_key(Name(re.sub(r" \d+$", "", account.username)))


def _recognise(classroom: Classroom, people: list[Offer], keys: set[str]) -> None:
    """Matches rows to current members. A member matches at most one row, so a second pupil of that name is new."""
    members = list(classroom.memberships.select_related("account").order_by("pk"))

    def claim(offer: Offer, fitting: list[Membership]) -> None:
        if fitting and not offer.member:
            offer.member = fitting[0]
            members.remove(fitting[0])

    for offer in people:
        marks = {_mark(key, classroom.pk, comparison_key(offer.entry.name)) for key in keys}
        claim(offer, [each for each in members if each.list_mark in marks])
    called = {each: comparison_key(Name(each.account.username)) for each in members}
    unnumbered = {each: _unnumbered(each.account) for each in members}
    for spelling in (called, unnumbered):
        for offer in people:
            person = comparison_key(offer.entry.name)
            claim(offer, [each for each in members if spelling[each] == person])
    for offer in people:
        name = offer.entry.name
        short = {comparison_key(Name(form)) for form in (name.given, name.with_initial())}
        offer.lookalike = next((each.account.username for each in members if unnumbered[each] in short), "")


def _recognise_former(
    classroom: Classroom, teacher: Account, offers: list[Offer], typed: Mapping[str, str], keys: set[str]
) -> None:
    places = former_pupils.former_places(classroom, teacher).exclude(
        account__in=classroom.memberships.values("account")
    )
    marked, called, by_account_name = defaultdict(list), defaultdict(list), defaultdict(list)
    for place in places:
        marked[place.list_mark].append(place)
        by_account_name[loose(place.account.username)].append(place)
        for spelling in {comparison_key(Name(place.account.username)), _unnumbered(place.account)}:
            called[spelling].append(place)
    class_ids = sorted({place.classroom_id for place in places}, reverse=True)

    def fitting(name: Name) -> list[Membership]:
        person = comparison_key(name)
        marks = (_mark(key, class_id, person) for class_id in class_ids for key in keys)
        return list(dict.fromkeys([*(place for mark in marks for place in marked.get(mark, ())), *called[person]]))

    new = {offer.key: fitting(offer.entry.name) for offer in offers if offer.ticked}
    found = former_pupils.candidates(teacher, new, sum(not offer.entry.left_out for offer in offers))
    for offer in offers:
        offer.former, offer.assumed = found.get(offer.key, ([], None))
        for place in by_account_name[loose(typed[offer.key])] if typed.get(offer.key) else ():
            is_listed = any(each.account_id == place.account_id for each in offer.former)
            if not is_listed and former_pupils.manageable(teacher, [place.account]):
                offer.former.append(place)


def _name(people: list[Offer], style: str) -> None:
    initials = Counter(
        loose(name.with_initial()) for name in {each.entry.name for each in people if not each.entry.left_out}
    )
    # Not `loose_key`, which is blank in accounts loaded from an older release's dump.
    taken = set(map(loose, Account.objects.values_list("username", flat=True)))
    for offer in sorted(people, key=lambda each: (not each.ticked, bool(each.assumed))):
        name = offer.entry.name
        if style == Style.GIVEN:
            wanted = name.given
        elif style == Style.INITIAL and initials[loose(name.with_initial())] < 2:
            wanted = name.with_initial()
        else:
            wanted = str(name)
        offer.new_name = next(each for each in _numbered(wanted) if loose(each) not in taken)
        taken.add(loose(offer.new_name))


def _numbered(name: str) -> Iterator[str]:
    for number in count(1):
        ending = f" {number}" if number > 1 else ""
        yield _shortened(name, LONGEST_NAME - len(ending)) + ending


def _shortened(name: str, room: int) -> str:
    """Cuts the name at a space or a hyphen, and drops any particle left at the end, such as "de la"."""
    if len(name) <= room:
        return name
    words = re.sub(r"[ -][^ -]*$", "", name[: room + 1]).split()
    while len(words) > 1 and words[-1].islower() and not words[0].islower():
        words.pop()
    return " ".join(words)[:room]


def enrol(
    classroom: Classroom, teacher: Account, new: Mapping[str, str], kept: Mapping[int, str], ticket: str
) -> tuple[slip_passwords.Batch, list[Account]]:
    """`new` maps new usernames, and `kept` maps former pupils' account ids, to the `name_digest` of the listed name.

    Returns the new accounts' slips, and the former pupils' accounts, which keep their passwords.
    """
    # Accept current pupils too: this may be a repeated post, and the first may have ended the teacher's right to them.
    accounts = {each.pk: each for each in classroom.pupils() if each.pk in kept}
    former = {place.account for place in former_pupils.former_places(classroom, teacher).filter(account__in=kept)}
    accounts |= {each.pk: each for each in former_pupils.manageable(teacher, former)}
    if len(accounts) < len(kept):
        raise NamesTaken([])  # their class has been brought back, deleted or handed over since the preview
    update_goal(classroom)  # before the target grows
    batch = _create_accounts(classroom, new, ticket)
    with transaction.atomic():
        digests.store_current_keys()
        places = [Membership(classroom=classroom, account_id=pk, list_mark=mark) for pk, mark in kept.items()]
        Membership.objects.bulk_create(places, ignore_conflicts=True)
        custody.transfer_to_class(Account.objects.filter(pk__in=kept), classroom, teacher)
    return batch, [accounts[pk] for pk in kept]


def _create_accounts(classroom: Classroom, marks: Mapping[str, str], ticket: str) -> slip_passwords.Batch:
    accounts = [Account(username=name, managed_by=classroom) for name in marks]
    for account in accounts:
        account.set_name(account.username)
    if not _name_holders(accounts):
        for account, hashed in zip(accounts, slip_passwords.hashes(accounts, ticket), strict=True):
            account.password = hashed
        with suppress(IntegrityError):
            with transaction.atomic():
                Account.objects.bulk_create(accounts)
                Membership.objects.bulk_create(
                    Membership(classroom=classroom, account=account, list_mark=mark)
                    for account, mark in zip(accounts, marks.values(), strict=True)
                )
            lockouts.lift(marks)
            return slip_passwords.Batch([slip_passwords.slip_for(account, ticket) for account in accounts], [])
    holders = _name_holders(accounts)
    made = [holders[each.loose_key] for each in accounts if each.loose_key in holders]
    if len(made) == len(accounts) and all(each.managed_by_id == classroom.pk for each in made):
        batch = slip_passwords.already_given(made, ticket)
        if batch.slips:  # an earlier post of this same form made the accounts
            return batch
    raise NamesTaken([each.username for each in accounts if each.loose_key in holders])


def _name_holders(accounts: list[Account]) -> dict[str, Account]:
    return {
        each.loose_key: each for each in Account.objects.filter(loose_key__in=[each.loose_key for each in accounts])
    }
