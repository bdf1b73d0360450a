"""What is offered to a player, what a player sends back, and why it may be refused."""

from typing import NamedTuple


class Reason(NamedTuple):
    key: str
    figure: int = 0


class Option(NamedTuple):
    choice: str
    key: str = ""
    odds: float | None = None  # per cent
    blocked: Reason | None = None
    item: int | None = None


class Move(NamedTuple):
    menu: str
    choice: str
    item: int | None = None
    quantity: int = 1
    answer: tuple[str, ...] = ()  # what was typed, ticked or picked in each field of a question


class Refused(Exception):
    """The move changed nothing, rolled nothing and cost no turn."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.key)
        self.reason = reason
