"""One pupil's turns in a raid: choose a role, then answer questions, each followed by a move or a review."""

from game.dice import Dice
from game.models import Answer, Raider
from game.models.numbers import MOST_TURNS
from game.questions.asked import Asked
from game.questions.bank import Bank
from game.questions.kinds import shuffled
from game.questions.memory import Memory
from game.roles import ROLES, Role
from game.rules.asking import CONTINUE, check_move, given_by, take_answer, ways_to_answer
from game.rules.options import Move, Option, Reason, Refused
from game.rules.raid import aids
from game.rules.raid.battle import Battle

STRIKE, SPECIAL = Option("strike", "a"), Option("special", "s")
STREAM = "questions"


def role_with(key: str) -> Role:
    return next(role for role in ROLES.values() if role.key == key)


def options(raider: Raider) -> list[Option]:
    if raider.menu == "role":
        return [Option(role.key, role.key) for role in ROLES.values()]
    if raider.menu == "question":
        return ways_to_answer(Asked(**raider.asked))
    return [STRIKE, SPECIAL] if raider.menu == "raid" else [CONTINUE]


def check(raider: Raider, bank: Bank, move: Move) -> None:
    """Raises Refused if the move cannot be played, whatever the rest of the class does meanwhile."""
    check_move(options(raider), raider.asked, move)
    if raider.turn >= MOST_TURNS:
        raise Refused(Reason("raid_turns", MOST_TURNS))
    if raider.menu == "review" and not raider.asked and not bank.topics:
        raise Refused(Reason("no_questions"))


def play(battle: Battle, raider: Raider, bank: Bank, move: Move, dice: Dice) -> Answer | None:
    """Plays a move that has passed `check`. Returns the row to store, if it was an answer."""
    memory, answer, is_over = Memory(**raider.memory), None, bool(battle.raid.ending)
    raider.turn += 1
    if raider.menu == "question":
        answer = _answer(battle, raider, memory, move, dice)
    elif raider.menu == "raid":
        raider.latest = battle.strike(raider) if move.choice == STRIKE.choice else aids.special(battle, raider)
    elif raider.menu == "role":
        raider.role = role_with(move.choice).name
        raider.latest = {"type": "joined"}
    else:
        raider.latest = {"type": "reviewed"}
    raider.menu = {"earned": "raid", "wrong": "review", "passed": "review"}.get(raider.latest["type"], "question")
    if is_over:
        raider.menu = "review"  # the raid has ended, so no more answers are taken
    elif raider.menu == "question":
        _ask(raider, memory, bank, dice)
    raider.memory = vars(memory)
    return answer


def _answer(battle: Battle, raider: Raider, memory: Memory, move: Move, dice: Dice) -> Answer:
    asked = Asked(**raider.asked)
    raider.given = given_by(move, asked)
    dice.enter(STREAM, memory.asked)
    whose = {"account_id": raider.account_id, "world_id": battle.raid.world_id, "raider_id": raider.pk}
    answer = take_answer(asked, raider.given, memory, dice, **whose)
    if not battle.raid.ending and battle.count(raider, answer.right):
        raider.latest = {"type": "earned"}
    else:
        raider.latest = {"type": "practised" if answer.right else "wrong" if raider.given else "passed"}
    return answer


def _ask(raider: Raider, memory: Memory, bank: Bank, dice: Dice) -> None:
    if bank.topics:
        dice.enter(STREAM, memory.asked + 1)
        raider.asked = shuffled(memory.next_question(bank, dice), dice)._asdict()
    else:  # the plan has nothing to ask, so the pupil waits at Continue until it has
        raider.menu, raider.asked = "review", {}
