from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.factories import PASSWORD
from tests.visitors import HEADLONG

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}
EVERY_RULE = {"preload": False, "resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
RULES_OF_COLOUR_AND_SIZE = EVERY_RULE | {
    "runOnly": ["color-contrast", "link-in-text-block", "target-size", "scrollable-region-focusable", "link-name"]
}
SEVEN_TO_ONE = EVERY_RULE | {"rules": EVERY_RULE["rules"] | {"color-contrast-enhanced": {"enabled": True}}}
AXE = Axe().axe_script
CLIPPED = Path(__file__).with_name("clipped.js").read_text(encoding="utf-8")
UNCOVER = """() => {
    for (const each of document.getAnimations()) if (/cover|hold-still/.test(each.animationName)) each.finish();
    for (const each of document.querySelectorAll(".click-cover")) each.remove();
}"""
JOB_TIMEOUT = 120_000  # a job has the lowest priority, so it waits for the other test processes
expect.set_options(timeout=30_000)


def as_file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


class Person:
    def __init__(self, browser, url, **options):
        self.page = browser.new_context(**{"base_url": url, "viewport": LAPTOP, **options}).new_page()
        self.faults = []
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        self.page.on("request", lambda request: request.url.startswith(url) or self.faults.append(request.url))

    def skip_click_guard(self):
        """As if its half second had passed. A locator's click would wait it out, but scrolls the page as it does."""
        self.page.locator("body").evaluate(UNCOVER)

    @contextmanager
    def next_page(self):
        self.wait_for_job()  # a reload may have sent a post again
        # A page that answered a post rewrites its history as it is left, and Playwright takes that for arriving.
        answered_a_post = self.page.locator("script[src*=posted]").count()
        with self.page.expect_event("load") if answered_a_post else self.page.expect_navigation():
            yield
        self.wait_for_job()

    def wait_for_job(self):
        """On a busy machine, any long work can show its progress before its reply."""
        progress = self.page.locator("[data-job=working]")
        while "job=" in self.page.url:
            expect(progress).to_have_count(0, timeout=JOB_TIMEOUT)
            self.page.wait_for_load_state()
            if not progress.count():  # with no script, that page reloads itself, and is empty for a moment
                break
        self.page.wait_for_load_state()

    def download(self, control):
        """Gives the file, and comes back if the wait for it led to another page."""
        with self.page.expect_download(timeout=JOB_TIMEOUT) as download:
            control.click()
        if "job=" in self.page.url:
            self.page.go_back()
        return download.value

    def click(self, name):
        """A link or button, by its words. Waits for the page that it leads to."""
        self.skip_click_guard()
        with self.next_page():
            self.page.get_by_role("link", name=name).or_(self.page.get_by_role("button", name=name)).first.click()

    def unfold(self, start):
        """One of the class page's ways to start: "raid", "contest" or "homework"."""
        self.skip_click_guard()
        self.page.locator(f"details:has([data-{start}]) > summary").first.click()

    def follow(self, selector):
        """The same in any language."""
        self.skip_click_guard()
        with self.next_page():
            self.page.locator(selector).first.click()

    def wait_for_autofocus(self):
        """A browser gives that focus when it next draws the page, which can be after the page has loaded."""
        expect(self.page.locator("[autofocus]:not(:focus)")).to_have_count(0)

    def sign_up(self, name, url="/accounts/signup/"):
        self.page.goto(url)
        self.send(username=name, password1=PASSWORD, password2=PASSWORD)
        return self

    def log_in(self, name, password=PASSWORD):
        self.page.goto("/accounts/login/")
        self.send(username=name, password=password)
        return self

    def start(self, world, **fields):
        self.page.goto(f"/worlds/{world}/")
        self.send(**fields)

    def send(self, **fields):
        for name, value in fields.items():
            self.page.fill(f"[name={name}]", value)
        self.skip_click_guard()
        with self.page.expect_event("load"):
            self.page.click("main form button.primary, #sign-up > button")
        self.wait_for_job()

    def turn(self, action):
        before = self.page.locator("[name=turn]").first.input_value()
        self.skip_click_guard()
        action()
        self.page.wait_for_selector(f"[name=turn][value='{int(before) + 1}'], [data-ended]", state="attached")

    def choose(self, choice):
        self.turn(self.page.locator(f"#choice-{choice}").click)

    def headlong(self):
        """The button that hurries a run to its end, or None when it has ended."""
        if self.page.locator("[data-ended]").count():
            return None
        return next(button for each in HEADLONG if (button := self.page.locator(f"#choice-{each}")).count())

    def stat(self, name):
        return int(self.page.get_attribute(f"[data-stat={name}]", "data-value"))

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text)

    def scrolls_sideways(self):
        return self.page.evaluate(
            """[...document.querySelectorAll("html, .scroll, .results")]
                .filter(each => each.scrollWidth > each.clientWidth).map(each => each.className || each.tagName)"""
        )

    def clipped_text(self):
        """Each piece of text that is cut off, spills from its button, or lies on other text. Also sideways scroll."""
        return self.page.evaluate(CLIPPED)

    def clipped_at(self, *sizes):
        """The same in a window of each size, with its width. The window is left as it was."""
        before, found = self.page.viewport_size, []
        for size in sizes:
            self.page.set_viewport_size(size)
            found += [(size["width"], each) for each in self.clipped_text()]
        self.page.set_viewport_size(before)
        return found

    def check_access(self, high_contrast=False):
        """axe-core, by day on a laptop and by night on a phone."""
        if not self.page.evaluate("'axe' in window"):
            self.page.context.new_cdp_session(self.page).send("Runtime.evaluate", {"expression": AXE})
        for scheme, size, rules in (("dark", PHONE, RULES_OF_COLOUR_AND_SIZE), ("light", LAPTOP, EVERY_RULE)):
            if high_contrast:
                rules = SEVEN_TO_ONE
            self.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            self.page.set_viewport_size(size)
            self.page.evaluate("document.getAnimations().forEach(each => each.finish())")  # the admin's colours fade
            found = self.page.evaluate("options => axe.run(options).then(result => result.violations)", rules)
            self.faults += [(self.page.url, scheme, each["id"], each["nodes"][0]["html"]) for each in found]
            if self.page.evaluate("document.documentElement.scrollWidth") > size["width"]:
                self.faults.append((self.page.url, "scrolls sideways"))
