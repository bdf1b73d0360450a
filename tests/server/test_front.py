"""The server's front, before a stand-in for Django whose pages wait until the test lets them finish."""

import asyncio
import threading

import pytest
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse

from game.web.lanes import lane_of
from rpgsite import front, lanes

HEAVY, TURN, PAUSE = "/runs/1/transcript.txt", "/runs/2/", "/teach/classes/1/switch/"


class Site:
    """A session called `ann-2` belongs to the account `ann`. A page whose address ends in `?wait` waits."""

    def __init__(self):
        self.started, self.go_on = [], threading.Event()
        self.front = front.Front(self.django)

    def django(self, environ, start_response):
        request = WSGIRequest(environ)
        session = request.COOKIES["sessionid"]
        environ[front.ACCOUNT] = session.split("-")[0]
        self.started.append(session)
        assert "wait" not in request.GET or self.go_on.wait(30)
        return HttpResponse(status=200 if request.method == "GET" or request.read() else 413)

    def ask(self, session, url, body=None, length=None):
        """A task that gives the status. Its `leave()` closes the browser."""
        path, _, query = url.partition("?")
        headers = [
            (b"cookie", f"sessionid={session}".encode()),
            (b"content-type", b"multipart/form-data; boundary=x"),
            (b"content-length", b"%d" % (length or len(body or ""))),
        ]
        scope = {"method": "POST" if body else "GET", "path": path, "query_string": query.encode(), "headers": headers}
        scope |= {"server": ("127.0.0.1", 80), "client": ("127.0.0.1", 5000), "http_version": "1.1"}
        inbox, sent = asyncio.Queue(), []
        inbox.put_nowait({"type": "http.request", "body": body or b"", "more_body": bool(length)})

        async def note(message):
            sent.append(message)

        async def status():
            await self.front(scope, inbox.get, note)
            return sent[0]["status"]

        task = asyncio.create_task(status())
        task.leave = lambda: inbox.put_nowait({"type": "http.disconnect"})
        return task

    async def until_started(self, count):
        while len(self.started) < count:
            await asyncio.sleep(0.001)


@pytest.fixture
def play(monkeypatch):
    monkeypatch.setattr(HttpResponse, "close", lambda response: None)  # which would look for a database
    site = Site()
    yield lambda story: asyncio.run(asyncio.wait_for(story(site), 30))
    site.go_on.set()


@pytest.mark.parametrize(
    "url", [HEAVY, "/runs/1/dice/", "/runs/1/dice.csv", "/classes/1/dice/", "/classes/1/dice.csv", "/"]
)
def test_turns_pause_and_logins_go_on_beside_a_greedy_account(play, url):
    async def story(site):
        greedy = [site.ask("hog", url + "?wait") for _ in range(24)]
        await site.until_started(1)
        others = [site.ask("ann", TURN, b"n"), site.ask("head", PAUSE, b"p"), site.ask("bo", "/accounts/login/", b"l")]
        assert await asyncio.gather(*others, site.ask("hog", TURN, b"n")) == [200] * 4
        site.go_on.set()
        assert await asyncio.gather(*greedy) == [200] * 24

    play(story)


def test_accounts_take_turns_in_a_lane_however_many_sessions_they_have(play):
    async def story(site):
        sessions = [f"hog-{number}" for number in range(5)]
        await asyncio.gather(*(site.ask(session, "/") for session in sessions))
        site.started.clear()
        waiting = [site.ask(session, HEAVY + "?wait") for session in (*sessions, "ann")]
        await site.until_started(1)
        site.go_on.set()
        await asyncio.gather(*waiting)
        assert site.started[:2] == ["hog-0", "ann"]

    play(story)


def test_a_page_that_nobody_waits_for_is_dropped_but_a_post_is_not(play):
    async def story(site):
        first, page, post = site.ask("ann", "/?wait"), site.ask("ann", "/"), site.ask("ann", PAUSE, b"p")
        await site.until_started(1)
        page.leave()
        post.leave()
        await asyncio.sleep(0.01)
        site.go_on.set()
        assert (await first, await post, await page != 200, len(site.started)) == (200, 200, True, 2)

    play(story)


def test_an_account_is_refused_only_past_the_stated_number_in_flight(play):
    async def story(site):
        allowed = [site.ask("hog", HEAVY + "?wait") for _ in range(100)]
        await site.until_started(1)
        assert (await site.ask("hog", TURN), await site.ask("ann", TURN)) == (429, 200)
        site.go_on.set()
        assert {*await asyncio.gather(*allowed), await site.ask("hog", TURN)} == {200}

    play(story)


@pytest.mark.parametrize(("together", "rests"), [(1, []), (3, [0.02, 0.02])])
def test_only_an_account_with_more_waiting_is_made_to_rest(play, monkeypatch, together, rests):
    monkeypatch.setattr(lanes, "_timed", lambda work: (work(), 0.02))

    async def story(site):
        loop, delays = asyncio.get_running_loop(), []
        monkeypatch.setattr(loop, "call_later", lambda delay, then: (delays.append(delay), loop.call_soon(then)))
        asked = [site.ask("hog", HEAVY + "?wait") for _ in range(together)]
        loop.call_soon(site.go_on.set)  # once they are all in the lane
        await asyncio.gather(*asked)
        assert delays == rests

    play(story)


@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_half_sent_post_is_given_up_unplayed(play, monkeypatch, hangs_up):
    monkeypatch.setattr(front, "SILENCE", 0.05)

    async def story(site):
        post = site.ask("ann", TURN, b"turn=", length=100)
        if hangs_up:
            post.leave()
        assert (await post, site.started) == (408, [])

    play(story)


@pytest.mark.parametrize(
    ("session", "url", "is_read"), [("head", "/teach/x/", True), ("ann", "/teach/x/", False), ("head", TURN, False)]
)
def test_only_a_teachers_upload_is_read_past_the_usual_size(play, monkeypatch, settings, session, url, is_read):
    settings.MAX_REQUEST_BYTES = 10
    monkeypatch.setattr(front, "_is_staff", lambda request: request.COOKIES["sessionid"] == "head")

    async def story(site):
        assert await site.ask(session, url, bytes(11)) == (200 if is_read else 413)

    play(story)


def test_a_teacher_is_known_by_their_session(rf, teacher, pupil, monkeypatch):
    monkeypatch.setattr(front, "close_old_connections", lambda: None)
    keys = [each.client.session.session_key for each in (teacher, pupil)]
    requests = [rf.get("/", headers={"Cookie": f"sessionid={key}"}) for key in (*keys, "made-up")]
    assert list(map(front._is_staff, requests)) == [True, False, False]


@pytest.mark.parametrize(
    ("lane", "paths"),
    {
        "turns": "/runs/1/ /runs/1/buy/ /runs/1/quit/ /raids/1/",
        "reports": "/runs/1/transcript.txt /classes/1/dice/",
        "chores": "/admin/game/item/ /teach/classes/1/answers.csv /teach/classes/1/roster/ /teach/classes/1/delete/",
        "pages": "/ /runs/1/status/ /teach/classes/1/switch/ /static/game/play.js /nowhere/",
    }.items(),
)
def test_a_request_waits_in_the_lane_that_its_view_declares(lane, paths):
    assert {lane_of(path) for path in paths.split()} == {lane}
