"""Middleware that refuses a long post before Django decodes it, which for megabytes takes over a second."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from game.web.errors import plain_error

LONGEST_FORM = 64_000  # bytes. Only teachers' uploads and lists need more
TEACHERS_PAGES = ("/teach/", "/admin/")


def declared_length(request: HttpRequest) -> int:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    return int(length) if length.isdecimal() else 0


def is_large(request: HttpRequest) -> bool:
    return declared_length(request) > LONGEST_FORM


def most_bytes_for(request: HttpRequest) -> int:
    """From a teacher."""
    is_an_upload = request.path.startswith("/teach/") and request.content_type == "multipart/form-data"
    return settings.MAX_UPLOAD_BYTES if is_an_upload else settings.MAX_REQUEST_BYTES


def refuse_long_forms(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_large(request):
            return get_response(request)
        if request.path.startswith(TEACHERS_PAGES):
            if request.user.is_staff:
                return get_response(request)
            if not request.user.is_authenticated:  # a teacher's session may have run out
                return redirect_to_login(request.get_full_path())
        return plain_error("too_long", request)

    return middleware
