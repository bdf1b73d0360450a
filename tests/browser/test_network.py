"""Real browsers on a laptop and on its school's network, in namespaces of the test's own."""

import re
from contextlib import contextmanager

import pytest

from tests.browser.conftest import launched
from tests.browser.people import LAPTOP, PHONE, Person
from tests.factories import PASSWORD
from tests.servers import Site

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]  # PostgreSQL is out of reach of a network namespace


@pytest.fixture
def site(tmp_path, template_site):
    own = Site(tmp_path / "site", template_site)
    yield own
    own.close()


@contextmanager
def browser_on(machine):
    with machine.inside(), launched() as browser:
        yield browser


@pytest.mark.parametrize("scripts", [True, False])
def test_the_owner_opens_and_closes_the_site_with_one_press_each(site, machines, scripts):
    laptop, school, _cafe = machines
    laptop.join(school)
    with browser_on(laptop) as browser:
        head = Person(browser, site.serve().url, java_script_enabled=scripts).log_in("Head")
        head.page.goto("/teach/site/")
        for state in ("open", "closed"):
            head.page.click("[data-network-switch] button")
            head.page.wait_for_selector(f"[data-network={state}]", timeout=90_000)
            if scripts:
                assert head.clipped_at(PHONE, LAPTOP) == []
                head.check_access()
        assert head.faults == []


def test_a_teacher_at_the_pupils_login_page_sends_no_password_in_the_clear(site, machines):
    laptop, school, _cafe = machines
    host = laptop.join(school)
    site.python(f"Account.objects.create_user('Ann', '{PASSWORD}')")
    with laptop.inside():
        plain = f"http://{host}:{site.serve('--lan').port}"
    with browser_on(school) as browser:
        someone, in_the_clear = Person(browser, plain, ignore_https_errors=True), []
        someone.page.on("request", lambda sent: sent.url.startswith("http:") and in_the_clear.append(sent.post_data))
        someone.log_in("Head")
        assert re.match(rf"https://{host}:\d+/accounts/login/\?username=Head", someone.page.url)
        someone.send(password=PASSWORD)
        someone.click("Teach")
        assert not any(in_the_clear)

        someone.log_in("Ann")  # in the same browser, whose secure cookies neither travel nor get in the way
        assert (someone.page.url, someone.page.inner_text(".me")) == (f"{plain}/", "Ann")
