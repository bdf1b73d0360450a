"""Serves the colour pictures. Like static files, they are the same for everybody, and need no session."""

from django.http import HttpRequest, HttpResponse, HttpResponseNotFound

from game.art import gallery
from rpgsite.middleware import POLICY, Handler

A_YEAR = 365 * 24 * 3600


def serve_pictures(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not (request.path.startswith(gallery.ADDRESS) and request.path.endswith(".svg")):
            return get_response(request)
        if (drawing := gallery.drawing(request.path.removeprefix(gallery.ADDRESS).removesuffix(".svg"))) is None:
            return HttpResponseNotFound()
        # Another version is asked for while servers are being upgraded.
        kept = f"public, max-age={A_YEAR}, immutable" if request.GET.get("v") == gallery.version() else "no-store"
        headers = {"Cache-Control": kept, "Content-Security-Policy": POLICY}
        return HttpResponse(drawing, content_type="image/svg+xml", headers=headers)

    return middleware
