"""Players who remember what they were told, to hold against what was stored. The tests use them too."""

from benchmarks.players import GamePlayer

Acknowledged = list[tuple[int, int]]  # a run's id, and a turn's number


class Witness(GamePlayer):
    def __init__(self, port: int, name: str, world: str, seen: Acknowledged) -> None:
        self.seen, self.must_reload = seen, False
        super().__init__(port, name, world)

    def take_turn(self) -> None:
        """After a failure it opens the world again, as a pupil would. It never logs in again."""
        if self.must_reload:
            self.begin()
        self.must_reload = True
        super().take_turn()
        self.must_reload = False

    def choose(self, url: str, choice: str, **more: str) -> None:
        turn = int(self.field("turn")) + 1
        super().choose(url, choice, **more)
        self.seen.append((int(self.run_url.split("/")[2]), turn))

    def is_logged_in(self) -> bool:
        return 'id="log-out"' in self.go("/")
