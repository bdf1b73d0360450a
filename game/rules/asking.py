"""The question that interrupts play every few actions, and the review of a missed one."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.dice import Dice
from game.models import Answer
from game.questions.asked import LETTERS, LONGEST_ANSWER, Asked, Given
from game.questions.kinds import kind_of, shuffled
from game.questions.memory import Memory
from game.rules import perks, sparks
from game.rules.encounters import Action, Encounter, register
from game.rules.options import Move, Option, Reason, Refused
from game.rules.run import Run
from game.text import has_unprintable

DONT_KNOW, CONTINUE = Option("pass", "?"), Option("continue")


def current(run: Run) -> Asked:
    return Asked(**run.notes["asked"])


def in_contest(run: Run) -> bool:
    """In a contest everyone gets the same questions, so missed ones do not return and levels do not adapt."""
    return run.player.attempt is not None


def ask(run: Run, dice: Dice) -> None:
    dice.enter(Question.stream, run.memory.asked + 1)
    asked = run.memory.next_question(run.bank, dice, adapts=not in_contest(run))
    # Contest entrants share a seed, so choices are shuffled for each account, to stop pupils copying a letter.
    run.interrupt("question", asked=shuffled(asked, dice, f"order {run.player.account_id}")._asdict())


def skip(run: Run) -> None:
    run.memory.skipped += 1
    if run.world.free_sparks and run.memory.skipped % 2 == 0 and sparks.light(run):
        run.tell("free_spark")


def choose(run: Run, dice: Dice, letter: str) -> None:
    settle(run, dice, given_by(Move(Question.name, letter), current(run)))


def take_answer(asked: Asked, given: Given, memory: Memory, dice: Dice | None, **whose: int) -> Answer:
    """Marks an answer, and returns the row to store. Without dice, it has no effect on what is asked next."""
    answer = Answer.to(asked, given, **whose)
    memory.count(answer.past)
    if dice:
        memory.learn(answer.past, dice)
    memory.spelling = kind_of(asked).forgiven_spelling(asked, given) if answer.right else ""
    return answer


def given_by(move: Move, asked: Asked) -> Given:
    """Blank for “I don't know”."""
    kind = kind_of(asked)
    return kind.read(asked, move.answer) if move.choice == "answer" else kind.buttons(asked).get(move.choice, "")


def right_move(asked: Asked) -> Move:
    """What somebody who knew the answer would do."""
    kind = kind_of(asked)
    keys = (key for key, given in kind.buttons(asked).items() if kind.mark(asked, given))
    return Move(Question.name, next(keys, "answer"), answer=tuple(kind.solution(asked)))


def settle(run: Run, dice: Dice, given: Given) -> None:
    asked, player, memory = current(run), run.player, run.memory
    was_waiting = str(asked.id) in memory.waiting
    whose = {"account_id": player.account_id, "world_id": player.world_id, "player_id": player.pk}
    answer = take_answer(asked, given, memory, None if in_contest(run) else dice, **whose)
    run.new_rows.append(answer)
    if not answer.right:
        run.notes["given"], player.menu = given, "review"
        run.tell("answered_wrong" if given else "passed")
        return
    run.resume()
    run.tell("answered_right", lit=sparks.light(run))
    if memory.scored < player.steps:  # one scoring answer for each step, so that stalling a fight earns nothing
        memory.scored += 1
        player.add_score(run.world.question_score)
    elif run.world.question_score and player.rules_version > 1:
        run.tell("unscored")
    if was_waiting:
        run.tell("mastered")  # the key under which journals and badges have always stored a miss that was put right
    perks.trigger(run, "right_answer")


def ways_to_answer(asked: Asked) -> list[Option]:
    buttons = [Option(key, key) for key in kind_of(asked).buttons(asked)]
    return [*(buttons or [Option("answer")]), DONT_KNOW]


def no_answer(asked: Asked, posted: Sequence[str]) -> Reason | None:
    """Why what was posted cannot be marked at all."""
    if any(len(each) > LONGEST_ANSWER for each in posted):
        return Reason("answer_too_long", LONGEST_ANSWER)
    if any(map(has_unprintable, posted)):
        return Reason("answer_unprintable")
    kind = kind_of(asked)
    return Reason(key) if (key := kind.refusal(asked, kind.read(asked, posted))) else None


def check_move(options: list[Option], asked: dict[str, Any], move: Move) -> None:
    """Raises Refused unless a raider or a practice can play the move."""
    if move.choice not in [option.choice for option in options]:
        raise Refused(Reason("not_on_menu"))
    if move.choice == "answer" and (reason := no_answer(Asked(**asked), move.answer)):
        raise Refused(reason)


def go_on(run: Run, dice: Dice) -> None:
    run.resume()
    run.tell("reviewed")


class Asking(Encounter):
    stream = "questions"

    def serial(self, run: Run) -> int:
        return run.memory.asked


@register
class Question(Asking):
    name = "question"
    actions = {letter: partial(choose, letter=letter) for letter in LETTERS} | {"pass": partial(settle, given="")}

    def options(self, run: Run) -> list[Option]:
        return ways_to_answer(current(run))

    def action_for(self, run: Run, move: Move) -> Action | None:
        if move.choice != "answer":
            return super().action_for(run, move)
        if reason := no_answer(current(run), move.answer):
            raise Refused(reason)
        return partial(settle, given=given_by(move, current(run)))

    def after_any_turn(self, run: Run, dice: Dice) -> None:
        world = run.world
        if run.acted and (world.free_sparks or world.get_up_before or run.has_topics):
            run.memory.actions += 1
            if run.memory.actions >= world.question_every:
                run.memory.actions = 0
                if run.has_topics:
                    ask(run, dice)
                else:
                    skip(run)


@register
class Review(Asking):
    name = "review"
    actions = {"continue": go_on}

    def options(self, run: Run) -> list[Option]:
        return [CONTINUE]
