"""The health check."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from game.upkeep import probe
from game.web.limits import Limit

logger = logging.getLogger(__name__)


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        # A write, because reading still works on a full disk.
        Limit("health checks", "", 0, timedelta(minutes=1)).count_one()
    except Error as error:
        logger.error("Health check failed: %s", error)
        return HttpResponse("The database cannot be written to.\n", "text/plain", status=503)
    signs = probe.signs_in(request, settings.SITE_URL) if probe.HEADER in request.headers else ()
    return HttpResponse("ok\n", "text/plain", headers={probe.HEADER: " ".join(sorted(signs))} if signs else {})
