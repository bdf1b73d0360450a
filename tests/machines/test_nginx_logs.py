from functools import partial
from types import SimpleNamespace

import pytest
import requests

from benchmarks.servers import free_port

pytestmark = pytest.mark.slow

SECRET = "a-secret-token"


@pytest.mark.parametrize("servers", [1, 2])
def test_with_the_game_down_failures_are_logged_but_no_link_name_or_address(nginx_before, servers):
    nginx = nginx_before([SimpleNamespace(port=free_port()) for _ in range(servers)])
    link, site = f"/invite/{SECRET}/", f"https://127.0.0.1:{nginx.tls_port}"
    ask = partial(requests.request, verify=nginx.certificate, allow_redirects=False)
    answers = [
        ask("GET", site + link),
        ask("GET", f"{site}/accounts/login/?username={SECRET}"),
        ask("GET", f"{site}/static/game/base.css", headers={"Referer": site + link}),
        ask("GET", site + link, headers={"Content-Length": "999000000"}),
        ask("GET", f"http://127.0.0.1:{nginx.redirect_port}{link}"),
    ]
    nginx.interrupt()
    assert [answer.status_code for answer in answers] == [502, 502, 502, 413, 301]
    logs = nginx.output + "".join(file.read_text() for file in nginx.prefix.glob("*.log"))
    assert (SECRET in logs, "client:" in logs) == (False, False)
    assert nginx.failures.count("GET 502") == 4  # with the health check at its start
