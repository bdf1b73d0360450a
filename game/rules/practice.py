"""A practice: each right answer is a blow, each miss gets one more try, and the foe always falls in the end."""

from game.dice import Dice
from game.models import Answer, Practice
from game.questions.asked import Asked
from game.questions.bank import Bank
from game.questions.kinds import shuffled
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
    answer = take_answer(asked, given, memory, dice, is_retry=practice.is_retry, **whose)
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
    practice.retries = [each for each in practice.retries if each[1]["recipe"] or str(each[1]["id"]) in bank.questions]
    has_more = len(practice.met) < practice.size and bool(bank.topics)
    practice.is_retry = bool(practice.retries) and (practice.retries[0][0] <= memory.answered or not has_more)
    practice.menu, practice.given = "question", ""
    if practice.is_retry:
        missed = Asked(**practice.retries.pop(0)[1])
        asked = bank.questions.get(str(missed.id), missed)  # as it is now, in case the teacher has corrected it
    elif has_more:
        asked = _not_yet_met(practice.met, memory, bank, dice)
        practice.met.append(asked.id)
    else:
        practice.size = len(practice.met)
        practice.menu, practice.asked, practice.met = "", {}, []
        return
    practice.asked = shuffled(asked, dice)._asdict()


def _not_yet_met(met: list[int | None], memory: Memory, bank: Bank, dice: Dice) -> Asked:
    """The chooser would repeat a miss, or a small homework's questions. That is allowed only if there are no others."""
    keys = {str(pk) for pk in met if pk}
    has_others = any(each.generator for each in bank.topics) or any(key not in keys for key in bank.questions)
    for key in keys:
        memory.waiting.pop(key, None)
    for _ in range(1 + 3 * len(keys) * has_others):
        asked = memory.next_question(bank, dice)
        if str(asked.id) not in keys:
            break
    return asked
