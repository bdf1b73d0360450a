import pytest

from tests.browser.people import LAPTOP, PHONE

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("scripts", [True, False])
def test_the_owner_opens_and_closes_the_site_with_one_press_each(person, scripts):
    head = person(java_script_enabled=scripts).log_in("Head")
    head.page.goto("/teach/site/")
    for state in ("open", "closed"):
        head.page.click("[data-network-switch] button")
        head.page.wait_for_selector(f"[data-network={state}]")
        if scripts:
            assert head.clipped_at(PHONE, LAPTOP) == []
            head.check_access()
