"""Hands a long request to the job runner (`rpgsite/runner.py`), and sends on its reply.

A script just waits. A browser that has waited two seconds is sent to the same address with `?job=`, which shows the
progress and then the reply, however often it is reloaded. Under another web server, the view simply runs where it is.
"""

import hashlib
import re
import secrets
import time
from collections.abc import Callable
from contextlib import ExitStack
from io import BytesIO
from typing import IO, Any, TypeVar, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import escape_leading_slashes
from django_htmx.http import HttpResponseClientRefresh

from game.files.downloads import LargeFile
from game.jobs import folders
from game.jobs.folders import Job, Reply
from game.web.access import Request
from game.web.errors import plain_error
from game.web.lanes import lane
from game.web.redirects import page_above
from game.web.request_size import is_large

V = TypeVar("V", bound=Callable[..., Any])

PATIENCE, LOOK_EVERY = 2, 0.02  # seconds
MOST_UNFINISHED = 10  # of one account's
IN_A_JOB = "game.in_a_job"  # a key of the WSGI environment, which no header can set
JOB, FILE = "job", "job-file"  # in an address
KEY = re.compile("[0-9a-f]{24}")
FROM_THE_SERVER = ("REQUEST_METHOD", "QUERY_STRING", "CONTENT_", "SERVER_", "REMOTE_", "HTTP_", "wsgi.url_scheme")


def long_work(when: Callable[[HttpRequest], bool] = lambda request: True) -> Callable[[V], V]:
    """A decorator for a view whose work can take over a second. `when` picks the requests for which it can."""

    def declare(view: V) -> V:
        vars(view)["is_long"] = when
        return lane("chores")(view)

    return declare


def is_post(request: HttpRequest) -> bool:
    return request.method == "POST"


def posts(is_long: Callable[[HttpRequest], object]) -> Callable[[HttpRequest], bool]:
    """`is_long` may look at what a small post holds. A large one is always long work, and is not read here."""

    def when(request: HttpRequest) -> bool:
        # Django keeps `body`, so the job can still be given it after the form has been read.
        return is_post(request) and (is_large(request) or bool(request.body and is_long(request)))

    return when


class LongWork(MiddlewareMixin):
    """It must come before the CSRF middleware, which would read the body. The job makes that check."""

    def process_view(self, request: Request, view: Any, *arguments: Any) -> HttpResponseBase | None:
        is_long = getattr(view, "is_long", None)
        if not (is_long and settings.REACH.port and request.user.is_authenticated) or IN_A_JOB in request.META:
            return None
        key, wants_file = request.GET.get(JOB), FILE in request.GET
        _forget_the_job_in(request)
        if key is not None and not is_post(request):
            return _look_at(request, key if KEY.fullmatch(key) else "", wants_file)
        return _hand_over(request) if is_long(request) else None


def _hand_over(request: Request) -> HttpResponseBase | None:
    if len(folders.unfinished(f"{request.user.pk}-")) >= MOST_UNFINISHED:
        return plain_error("too_many", request)
    # A reload or a double click joins the job that it repeats. Two large posts are not worth comparing.
    body = secrets.token_bytes() if is_large(request) else request.body
    start = _mark(repr((request.method, request.get_full_path(), hashlib.sha256(body).digest())))
    earlier = next(iter(folders.unfinished(_name(request, start))), None)
    job = earlier or Job(_name(request, start + secrets.token_hex(4)))
    try:
        if not earlier:
            job.create()
        claim = job.claim()
    except OSError:  # on a full disk, the view may be the one that makes room
        return None
    try:
        if not earlier:
            job.submit(_environ(request), cast(IO[bytes], request) if is_large(request) else BytesIO(body))
    except OSError:
        job.delete()
        return plain_error("storage", request) if is_large(request) else None
    address = _address(request, job.name.rpartition("-")[2])
    if request.headers.get("Prefer") == "respond-async":
        return HttpResponse(status=202, headers={"Location": address})
    is_a_browser, deadline = request.headers.get("Sec-Fetch-Mode") == "navigate", time.monotonic() + PATIENCE
    while not (reply := job.reply()):
        if not job.exists():
            return plain_error("fault", request)
        if is_a_browser and time.monotonic() > deadline:
            return HttpResponseRedirect(address, status=303)
        time.sleep(LOOK_EVERY)
    with ExitStack() as afterwards:
        afterwards.callback(job.release, claim)
        return _send(job, reply, afterwards)


def _look_at(request: Request, key: str, wants_file: bool) -> HttpResponseBase:
    job = Job(_name(request, key))
    reply, context = job.reply(), dict[str, Any](address=_address(request, key), way_back=page_above(request.path))
    if request.htmx and (reply or not job.exists()):
        return HttpResponseClientRefresh()
    if not job.exists():
        return render(request, "web/jobs/gone.html", context, status=410)
    if not reply:
        template = "web/jobs/progress.html" if request.htmx else "web/jobs/waiting.html"
        return render(request, template, context | {"progress": job.progress()})
    if wants_file or "Content-Disposition" not in dict(reply.headers):
        job.mark_as_fetched()
        return _send(job, reply, ExitStack())
    # A download would leave the waiting page on the screen for ever.
    file_address = f"{context['address']}&{FILE}"
    page = render(request, "web/jobs/ready.html", context | {"file_address": file_address})
    if not job.was_fetched():
        page["Refresh"] = f"0; url={file_address}"
    return page


def _send(job: Job, reply: Reply, afterwards: ExitStack) -> LargeFile:
    response = LargeFile(job.content, "", afterwards)
    response.status_code = reply.status
    del response["Content-Disposition"]
    for name, value in reply.headers:
        if name == "Set-Cookie":
            response.cookies.load(value)
        else:
            response[name] = value
    return response


def _name(request: HttpRequest, key: str) -> str:
    """Only the login that began a job can name it."""
    return f"{request.user.pk}-{_mark(request.session.session_key or '')}-{key}"


def _mark(text: str) -> str:
    return salted_hmac("job", text, algorithm="sha256").hexdigest()[:16]


def _address(request: HttpRequest, key: str) -> str:
    """It keeps the request's own path, since a form in the reply may post to the page that it is on."""
    return f"{escape_leading_slashes(request.get_full_path())}{'&' if request.GET else '?'}{JOB}={key}"


def _forget_the_job_in(request: HttpRequest) -> None:
    if JOB in request.GET:
        query = QueryDict(mutable=True)
        query.update(request.GET)
        for name in (JOB, FILE):
            query.pop(name, None)
        request.GET, request.META["QUERY_STRING"] = query, query.urlencode()  # type: ignore[assignment]


def _environ(request: HttpRequest) -> dict[str, str]:
    environ = {name: value for name, value in request.META.items() if name.startswith(FROM_THE_SERVER)}
    return environ | {"PATH_INFO": request.path.encode().decode("latin-1"), IN_A_JOB: "yes"}
