"""Bots that play over HTTP. They read pages with regular expressions, to leave the CPU to the server."""

import gzip
import html
import random
import re
import secrets
import socket
import time
from contextlib import suppress
from http.client import HTTPConnection
from urllib.parse import urlencode

PASSWORD = "purple-otter-77"
KEEP_ALIVE = 20  # seconds
OPEN_BUTTON = re.compile(r'<button name="choice" value="([^"]+)"(?![^>]*aria-disabled)')
BELL = re.compile(r'data-url="(/bell/[^"]*)"')
RIGHT_CHOICE = re.compile(r'value="([a-h])"[^>]*data-answer="Right')
SUM = re.compile(r'data-question="What is (\d+) ([×÷]) (\d+)\?"')
NOT_TURNS = {"status", "item", "inventory", "buy", "sell", "quit"}
WEIGHTS = {
    **{"north": 3, "descend": 3, "search": 3, "potion": 1, "special": 2, "run": 2, "continue": 1},
    **{"attack": 8, "defend": 1, "steal": 1, "fight": 6, "catch": 3, "flee": 1},
}
WARNINGS = {
    "sign warhammer": ["attack", "special", "steal", "flee"],
    "bar health low": ["descend", "attack", "steal"],
    "bar companion_hp low": ["search", "fight", "catch"],
}
SHOPPING = ["sword of diligence", "prefect’s breastplate", "wellies of fortitude"]


def sum_on(page: str) -> int | None:
    """The answer, if the page asks a times table."""
    if not (found := SUM.search(page)):
        return None
    a, b = int(found[1]), int(found[3])
    return a * b if found[2] == "×" else a // b


class Browser:
    """One kept connection to loopback, with cookies. Any answer but a page or a redirect is an error."""

    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies: dict[str, str] = {}
        self.url = self.page = ""
        self.used_at = 0.0

    def go(self, url: str, fields: dict[str, str] | None = None, in_page: bool = False) -> str:
        if fields is None:
            return self.send("GET", url, None, {"HX-Request": "true"} if in_page else {})
        headers = {"Content-Type": "application/x-www-form-urlencoded", **({"HX-Request": "true"} if in_page else {})}
        return self.send("POST", url, urlencode({"csrfmiddlewaretoken": self.token, **fields}).encode(), headers)

    def upload(self, url: str, fields: dict[str, str], file: str | bytes) -> str:
        boundary = secrets.token_hex(8)
        parts = [
            f'name="{name}"\r\n\r\n{value}' for name, value in {"csrfmiddlewaretoken": self.token, **fields}.items()
        ]
        parts.append('name="file"; filename="sheet.csv"\r\n\r\n')
        start = "\r\n".join(f"--{boundary}\r\nContent-Disposition: form-data; {part}" for part in parts).encode()
        body = start + (file.encode() if isinstance(file, str) else file) + f"\r\n--{boundary}--\r\n".encode()
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self.send("POST", url, body, headers)

    def send(self, method: str, url: str, body: bytes | None, headers: dict[str, str]) -> str:
        if time.monotonic() > self.used_at + KEEP_ALIVE:
            self.connection.close()  # before the server does; the request opens another
        self.used_at = time.monotonic()
        cookies = "; ".join(map("=".join, self.cookies.items()))
        self.connection.request(method, url, body, {"Cookie": cookies, "Accept-Encoding": "gzip", **headers})
        response = self.connection.getresponse()
        content = response.read()
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        if response.status == 302:
            return self.go(response.headers["Location"])
        if response.status not in (200, 204):
            raise RuntimeError(f"{method} {url} gave {response.status}")
        content = gzip.decompress(content) if response.headers["Content-Encoding"] else content
        is_text = response.headers.get("Content-Type", "").startswith("text/")
        self.url, self.page = url, content.decode() if is_text else ""
        return self.page

    def in_another_tab(self) -> "Browser":
        tab = Browser(self.connection.port)
        tab.cookies = self.cookies.copy()
        return tab

    def hang_up_after(self, seconds: float) -> None:
        self.connection.close()  # the next request opens another, with this patience
        self.connection.timeout = seconds

    def hang_up(self) -> None:
        """As closing the tab does, even while another thread waits for an answer."""
        with suppress(OSError, AttributeError):
            self.connection.sock.shutdown(socket.SHUT_RDWR)

    @property
    def token(self) -> str:
        return self.cookies["csrftoken"]

    def field(self, name: str) -> str:
        found = re.search(f'name="{name}" value="([^"]*)"', self.page)
        return found[1] if found else ""

    def log_in(self, name: str) -> None:
        self.go("/accounts/login/")
        self.submit_login(name)

    def submit_login(self, name: str) -> None:
        if 'id="log-out"' not in self.go("/accounts/login/", {"username": name, "password": PASSWORD}):
            raise RuntimeError(f"{name} was not let in")

    def scan(self, card: str) -> None:
        self.go("/card/")
        if 'id="log-out"' not in self.go("/card/", {"card": card}):
            raise RuntimeError("a card was refused")


class YardstickPlayer(Browser):
    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.go("/enter/")

    def take_turn(self) -> None:
        self.go("/play/", {"choice": "north"})


class GamePlayer(Browser):
    """Shops, then wanders through every area, and starts again when a run ends."""

    def __init__(self, port: int, name: str, world: str, in_page: bool = True) -> None:
        super().__init__(port)
        self.world, self.in_page, self.chooser = world, in_page, random.Random(name)
        self.log_in(name)
        self.begin()

    def begin(self) -> None:
        self.go(f"/worlds/{self.world}/")
        self.shopping = []
        if not self.field("turn"):
            role = self.chooser.choice(["knight", "healer", "wizard", "thief"])
            self.go(self.url, {"name": "Bot", "role": role, "starter": self.field("starter")})
            self.shopping = SHOPPING.copy()
        self.run_url = self.url
        self.bell_url = html.unescape(BELL.findall(self.page)[0])

    def ask_the_bell(self) -> None:
        """As a page does after four seconds with no turn."""
        url, page = self.url, self.page
        self.go(self.bell_url, in_page=True)
        self.url, self.page = url, page

    def take_turn(self) -> None:
        if "data-ended" in self.page:
            self.begin()
        if self.shopping:
            self.choose(self.run_url + "buy/", self.shopping.pop())
            if not self.shopping:
                self.go(self.run_url)
        else:
            self.choose(self.run_url, self.pick())

    def pick(self) -> str:
        offered = [each for each in OPEN_BUTTON.findall(self.page) if each in WEIGHTS]
        unwise = {each for sign, choices in WARNINGS.items() if sign in self.page for each in choices}
        choices = [each for each in offered if each not in unwise] or offered
        return self.chooser.choices(choices, [WEIGHTS[each] for each in choices])[0]

    def choose(self, url: str, choice: str, **more: str) -> None:
        turn = int(self.field("turn"))
        self.go(url, {"turn": str(turn), "choice": choice, **more}, self.in_page)
        if "data-ended" not in self.page and self.field("turn") != str(turn + 1):
            raise RuntimeError(f"{choice} was not played")


class Pupil(GamePlayer):
    accuracy = 0.75

    def knows_it(self) -> bool:
        return self.chooser.random() < self.accuracy

    def pick(self) -> str:
        if right := RIGHT_CHOICE.search(self.page):
            return right[1] if self.knows_it() else "pass"
        return super().pick()


class Quester(Pupil):
    """Sets out with the kit that it is given, types its times tables, and takes whatever the signposts offer."""

    def take_turn(self) -> None:
        if "data-ended" in self.page:
            self.begin()
        if (answer := sum_on(self.page)) is None:
            self.choose(self.run_url, self.pick())
        else:
            self.choose(self.run_url, "answer", answer=str(answer if self.knows_it() else answer + 1))

    def pick(self) -> str:
        if RIGHT_CHOICE.search(self.page):
            return super().pick()
        offered = [each for each in OPEN_BUTTON.findall(self.page) if each not in NOT_TURNS]
        return self.chooser.choices(offered, [WEIGHTS.get(each, 3) for each in offered])[0]
