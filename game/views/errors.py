"""Error pages. They make no query, so they still work when the database does not."""

import sys

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

ERRORS = {
    "bad_request": (
        400,
        "uncertainty",
        "That request made no sense",
        "Nothing was changed. Go back and try again.",
    ),
    "unknown_host": (
        400,
        "direction-signs",
        "The game does not answer to this address",
        "Use the address that your teacher gave you. Whoever runs the site can add this one to RPGSITE_HOSTS.",
    ),
    "forbidden": (403, "padlock", "This door is locked", "Your account is not allowed to open this page."),
    "old_form": (
        403,
        "hourglass",
        "That page had gone stale",
        "Somebody has logged in or out since it was opened, or cookies are switched off. Nothing was changed.",
    ),
    "not_found": (
        404,
        "tumbleweed",
        "Nothing here…",
        "This page does not exist, or it belongs to somebody else.",
    ),
    "too_large": (
        413,
        "knapsack",
        "That is too much to carry",
        "Nothing was changed. A sheet can be up to 5 MB.",
    ),
    "fault": (
        500,
        "knocked-out-stars",
        "Something went wrong",
        "It was not your fault. Try again in a moment.",
    ),
    "storage": (
        503,
        "hourglass",
        "The game cannot save just now",
        "Every turn that you have seen is safe. Wait a moment and reload, or tell your teacher.",
    ),
}


def plain_error(kind: str) -> HttpResponse:
    status, picture, title, text = ERRORS[kind]
    page = render_to_string("error.html", {"picture": picture, "title": title, "text": text})
    return HttpResponse(page, status=status, headers={"Cache-Control": "no-store"})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return plain_error("bad_request")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return plain_error("forbidden")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return plain_error("not_found")


def old_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return plain_error("old_form")


def server_error(request: HttpRequest) -> HttpResponse:
    return plain_error("storage" if isinstance(sys.exception(), DatabaseError | InterfaceError) else "fault")
