"""The ASGI application that `serve` runs. It queues requests for Django, so that no one user can hold up a class.

A request waits on the event loop, where waiting is cheap, for its body and then for its place in a lane. Only then
does it take a thread, where Django's WSGI application answers it.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from importlib import import_module
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.core.handlers.wsgi import WSGIRequest
from django.db import DatabaseError, close_old_connections, connection
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from game.files.downloads import LargeFile
from game.models import Account
from game.web.errors import early_error, plain_error
from game.web.lanes import lane_of
from game.web.limits import client_address
from game.web.request_size import LONGEST_FORM, declared_length, most_bytes_for
from rpgsite import wsgi
from rpgsite.lanes import Caller, all_lanes
from rpgsite.middleware import ACCOUNT

MOST_IN_FLIGHT = 100  # requests from one account or browser, in one worker
MOST_SESSIONS = 20_000  # the size limit of `Front.accounts`
SILENCE = 10  # seconds without data, after which a half-sent request is abandoned
SLOWEST = 20_000  # bytes a second: the slowest upload that is accepted
MOST_LARGE_BODIES = 32  # to bound the memory that waiting requests take

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Answer = tuple[HttpResponseBase, bytes]
Environ = dict[str, Any]


class Front:
    def __init__(self, django: Callable[[Environ, Any], Any]) -> None:
        self.django = django
        # SQLite has one write lock. A second thread would keep taking the GIL from the thread that holds it.
        self.lanes = all_lanes(writers=1 if connection.vendor == "sqlite" else 2)
        self.callers: WeakValueDictionary[tuple[str, str], Caller] = WeakValueDictionary()
        self.accounts: dict[str, str] = {}  # account ids by session key, as Django last loaded them
        self.large_bodies = asyncio.Semaphore(MOST_LARGE_BODIES)

    async def __call__(self, scope: Message, receive: Receive, send: Callable[[Message], Awaitable[None]]) -> None:
        with SpooledTemporaryFile(settings.MAX_REQUEST_BYTES) as body:
            response, content = await self.answer(scope, receive, body) or _refusal(plain_error("bad_request"))
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        headers = [(name.encode("ascii"), value.encode("latin-1")) for name, value in (*response.items(), *cookies)]
        await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
        if isinstance(response, LargeFile):
            await _send_in_blocks(response, receive, send)
        await send({"type": "http.response.body", "body": content})

    async def answer(self, scope: Message, receive: Receive, body: IO[bytes]) -> Answer | None:
        """None if the request's browser has gone."""
        environ = _environ(scope, body)
        request = WSGIRequest(environ.copy())  # only its headers are read
        who = self.identify(request)
        caller = self.callers.setdefault(who, Caller())
        # An address may be a whole school opening its browsers, so it is slowed but never refused.
        if caller.in_flight >= MOST_IN_FLIGHT and who[0] != "address":
            return _refusal(early_error(request, "too_many"))
        length = _length_to_read(request)
        room: AbstractAsyncContextManager[None] = self.large_bodies if length > LONGEST_FORM else nullcontext()
        caller.in_flight += 1
        try:
            if length > settings.MAX_REQUEST_BYTES and not await self.lanes["pages"].run(
                caller, partial(_is_staff, request)
            ):
                length = 0  # nobody else may fill the disk, and Django will say why
            async with room:
                if length and not await _read(receive, body, length):
                    return _refusal(early_error(request, "half_sent"))  # half a form could mean something else
                return await self.run_in_lane(request, environ, caller, receive)
        finally:
            caller.in_flight -= 1

    def identify(self, request: HttpRequest) -> tuple[str, str]:
        session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        if account := self.accounts.get(session):
            return "account", account
        if browser := session or request.COOKIES.get(settings.CSRF_COOKIE_NAME):
            return "browser", browser
        return "address", client_address(request)

    async def run_in_lane(
        self, request: HttpRequest, environ: Environ, caller: Caller, receive: Receive
    ) -> Answer | None:
        # A POST runs even if its browser disconnects: a teacher may press Pause and leave the page at once.
        gone = None if request.method == "POST" else asyncio.create_task(_disconnect(receive))
        try:
            lane = self.lanes[lane_of(request.path)]
            answer = await lane.run(caller, lambda: None if gone and gone.done() else self.respond(environ))
        finally:
            if gone:
                gone.cancel()
        self.note_account(request, environ.get(ACCOUNT))
        return answer

    def respond(self, environ: Environ) -> Answer:
        response = self.django(environ, lambda status, headers: None)  # they are in the response too
        if isinstance(response, LargeFile):
            return response, b""
        try:
            return response, b"".join(response)
        finally:
            response.close()

    def note_account(self, request: HttpRequest, account: int | None) -> None:
        """Links the session to its account, so that extra logins gain no larger share of a lane. Makes no query."""
        if account and (session := request.COOKIES.get(settings.SESSION_COOKIE_NAME)):
            if len(self.accounts) >= MOST_SESSIONS:
                self.accounts.clear()
            self.accounts[session] = str(account)


def _environ(scope: Message, body: IO[bytes]) -> Environ:
    (host, port), (peer, peer_port) = scope["server"], scope["client"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": "HTTP/1.1" if scope["http_version"] == "1.1" else "HTTP/1.0",
        "REMOTE_ADDR": peer,
        "REMOTE_PORT": str(peer_port),
        "wsgi.url_scheme": "https" if settings.REACH.is_https else "http",  # the scope's is whatever the request says
        "wsgi.input": body,
    }
    for raw_name, raw_value in scope["headers"]:
        if b"_" not in raw_name:  # or X_Forwarded_For would pass for the proxy's own header
            name, value = raw_name.decode("latin-1").upper().replace("-", "_"), raw_value.decode("latin-1")
            key = name if name in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{name}"
            environ[key] = f"{environ[key]}{';' if name == 'COOKIE' else ','}{value}" if key in environ else value
    return environ


def _length_to_read(request: HttpRequest) -> int:
    """0 for an oversized request, which the `gatekeeper` middleware refuses without reading it."""
    length = declared_length(request)
    return length if length <= most_bytes_for(request) else 0


def _is_staff(request: HttpRequest) -> bool:
    session = import_module(settings.SESSION_ENGINE).SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    close_old_connections()
    try:
        return Account.objects.filter(pk=session.get(SESSION_KEY, 0), is_staff=True).exists()
    except DatabaseError:
        return False


async def _read(receive: Receive, body: IO[bytes], length: int) -> bool:
    """Reads the request's body into `body`. Returns whether all of it arrived in time."""
    now = asyncio.get_running_loop().time
    start, more = now(), True
    try:
        while more:
            async with asyncio.timeout_at(min(now(), start + body.tell() / SLOWEST) + SILENCE):
                message = await receive()
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
    except TimeoutError:
        return False
    is_whole = body.tell() == length
    body.seek(0)
    return is_whole


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _send_in_blocks(file: LargeFile, receive: Receive, send: Callable[[Message], Awaitable[None]]) -> None:
    """Runs outside the lanes. granian's `send` waits for a slow browser, so little is in memory at a time."""
    gone, blocks = asyncio.create_task(_disconnect(receive)), iter(file)
    try:
        while not gone.done() and (block := await asyncio.to_thread(next, blocks, b"")):
            await send({"type": "http.response.body", "body": block, "more_body": True})
    finally:
        gone.cancel()
        await asyncio.to_thread(file.close)


def _refusal(response: HttpResponse) -> Answer:
    response["Connection"] = "close"
    return response, response.content


application = Front(wsgi.application)
