import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from harness import HOST

SIZES = {"landscape": (1024, 768), "portrait": (768, 1024), "phone": (390, 844)}
FLAGS = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost", "--no-proxy-server"]
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, summary")]
    .map((control) => control.closest("label.choice") ?? control)
    .filter((control) => control.checkVisibility() && Math.min(control.offsetWidth, control.offsetHeight) < 48)
    .map((control) => control.outerHTML.slice(0, 120))"""
OVERFLOW = """() => [...document.querySelectorAll("html, main, .play .race ol, .play .centre")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1
        || (document.querySelector(".play") && box.scrollHeight > box.clientHeight + 1))
    .map((box) => box.tagName + box.className)"""
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def launch():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=program, args=[*FLAGS, *flags])


@pytest.fixture(scope="session")
def browser(launch):
    return launch()


class Tablet:
    """A screen that counts its taps and collects its errors."""

    def __init__(self, browser, size, **options):
        self.size, self.taps, self.errors, self.may_lose_connection = size, 0, [], False
        width, height = SIZES[size]
        self.context = browser.new_context(
            viewport={"width": width, "height": height}, has_touch=True, **{"reduced_motion": "reduce"} | options
        )
        self.page = self.context.new_page()
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def control(self, name):
        exact = isinstance(name, str) and not name.endswith("…")
        name = name.removesuffix("…") if isinstance(name, str) else name
        scope = self.page.locator("dialog[open]") if self.page.locator("dialog[open]").count() else self.page
        return scope.get_by_role("button", name=name, exact=exact).or_(
            scope.get_by_role("link", name=name, exact=exact)
        )

    def tap(self, *names):
        """Tap controls by name; one that ends in … need only begin so."""
        for name in names:
            self.control(name).first.tap()
            self.taps += 1

    def taps_for(self, *names):
        before = self.taps
        self.tap(*names)
        return self.taps - before

    def sees(self, text):
        expect(
            self.page.locator("#bar, main, dialog, #toast, #offline").get_by_text(text).locator("visible=true").first
        ).to_be_visible()

    def sees_no(self, text):
        expect(self.page.locator("main, #offline").get_by_text(text).locator("visible=true")).to_have_count(0)

    def upload(self, button, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.tap(button)
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})

    def check(self, screen):
        """Hold the screen as it stands to the rules for every screen. UNO_SCREENSHOTS names a folder for a picture."""
        if folder := os.environ.get("UNO_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{screen}-{self.size}.png")
        assert self.page.evaluate(SMALL_TARGETS) == []
        assert self.page.evaluate(OVERFLOW) == []
        findings = Axe().run(self.page).response["violations"]
        serious = [(one["id"], one["nodes"][0]["html"]) for one in findings if one["impact"] in ("serious", "critical")]
        assert serious == []


@pytest.fixture(params=SIZES)
def size(request):
    return request.param


@pytest.fixture
def screen(browser, serve):
    """Open a screen on a server, by the link that its QR code carries."""
    opened = []

    def open_(server, size="landscape", link=None, browser=browser, **options):
        opened.append(Tablet(browser, size, **options))
        opened[-1].page.goto(link or f"http://{HOST}:{server.port}/?key={server.key}")
        return opened[-1]

    yield open_
    errors = [error for one in opened for error in one.errors if not (one.may_lose_connection and "net::ERR" in error)]
    for one in opened:
        one.context.close()
    assert errors == []
