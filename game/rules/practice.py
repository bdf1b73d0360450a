"""A practice: each right answer is a blow, each miss gets one more try, and the foe always falls in the end."""

from game.dice import Dice
from game.models import Answer, Practice
from game.questions.asked import Asked
from game.questions.bank import Bank
from game.questions.memory import RETURNS_AFTER, Memory
from game.rules.asking import CONTINUE, given_by, take_answer, ways_to_answer
from game.rules.options import Move, Option

STREAM = "questions"


def size_for(wanted: int, bank: Bank) -> int:
    """No more than there are questions, so that none is asked twice for want of another."""
    return wanted if any(each.generator for each in bank.topics) else min(wanted, len(bank.questions))


def options(practice: Practice) -> list[Option]:
    return ways_to_answer(Asked(**practice.asked)) if practice.menu == "question" else [CONTINUE]


def play(practice: Practice, memory: Memory, bank: Bank, move: Move, dice: Dice) -> Answer | None:
    """Plays a move that is among the options. Returns the row to store, if it was an answer."""
    practice.turn += 1
    dice.enter(STREAM, practice.turn)
    answer = _answer(practice, memory, move, dice) if practice.menu == "question" else None
    if not answer:
        practice.latest = "reviewed"
    if not answer or answer.right:
        go_on(practice, memory, bank, dice)
    return answer


def _answer(practice: Practice, memory: Memory, move: Move, dice: Dice) -> Answer:
    asked = Asked(**practice.asked)
    given = given_by(move, asked)
    whose = {"account_id": practice.account_id, "world_id": practice.world_id, "practice_id": practice.pk}
    answer = take_answer(asked, given, memory, dice, **whose)
    if answer.right:
        practice.blows, practice.latest = practice.blows + 1, "struck"
        return answer
    practice.menu, practice.given, practice.latest = "review", given, "wrong" if given else "passed"
    if not practice.is_retry:
        practice.retries.append([memory.answered + dice.between("retry", *RETURNS_AFTER), practice.asked])
        practice.retries.sort(key=lambda each: each[0])
    return answer


def go_on(practice: Practice, memory: Memory, bank: Bank, dice: Dice) -> None:
    """Asks the next question, or wins. It ends early if the teacher has taken every question away."""
    has_more = len(practice.met) < practice.size and bool(bank.topics)
    practice.is_retry = bool(practice.retries) and (practice.retries[0][0] <= memory.answered or not has_more)
    practice.menu, practice.given = "question", ""
    if practice.is_retry:
        practice.asked = Asked(**practice.retries.pop(0)[1]).shuffled(dice)._asdict()
    elif has_more:
        for pk in practice.met:  # their second tries are in `retries`, and they get no third
            memory.waiting.pop(str(pk), None)
        asked = memory.next_question(bank, dice)
        practice.met.append(asked.id)
        practice.asked = asked.shuffled(dice)._asdict()
    else:
        practice.menu, practice.asked, practice.met = "", {}, []
