"""Real Chromium as a phone. With SCREENSHOTS set to a folder, each screen is saved there."""

import os
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright

SIZE, NARROWEST = {"width": 390, "height": 844}, {"width": 360, "height": 844}
PATIENCE_MS = 90_000
MISFITS = """() => {
  const main = document.querySelector('[data-testid="stMain"]') ?? document.documentElement;
  const problems = main.scrollWidth > innerWidth ? ['sideways scrolling'] : [];
  for (const target of document.querySelectorAll('a, button, input, summary, textarea')) {
    const box = (target.closest('label') ?? target).getBoundingClientRect();
    if (!target.checkVisibility({visibilityProperty: true}) || box.width < 2) continue;
    const small = Math.min(box.width, box.height) < 43.5;
    if (small || box.right > innerWidth) problems.push(target.outerHTML.slice(0, 200));
  }
  return problems;
}"""

expect.set_options(timeout=PATIENCE_MS)


def chromium_program():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium():
    """It can look up no name, so it cannot leave this computer."""
    rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_program(), args=[rules])
        yield browser
        browser.close()


class Phone:
    def __init__(self, browser):
        self.context = browser.new_context(
            viewport=SIZE, has_touch=True, is_mobile=True, ignore_https_errors=True
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.requests, self.errors = [], []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.context.on("weberror", lambda error: self.errors.append(error.error.message))
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("dialog", lambda dialog: dialog.accept())

    def opens(self, link):
        self.page.goto(link)
        return self

    def sees(self, text):
        found = self.page.get_by_text(text).filter(visible=True).first
        expect(found).to_be_visible()
        return found

    def no_longer_sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True)).to_have_count(0)

    def taps(self, label, within=None):
        self.settles()
        targets = (within or self.page).locator("button, a, summary").filter(visible=True)
        targets.filter(has_text=label).first.tap()

    def types(self, label, text):
        self.settles()
        self.page.get_by_label(label).filter(visible=True).fill(text)

    def picks(self, *files, button="Pick videos"):
        with self.page.expect_file_chooser() as chooser:
            self.taps(button)
        chooser.value.set_files(files)

    def rows(self, key):
        return self.page.locator(f".st-key-{key} .mr-row")

    def link(self):
        return self.page.locator(".mr-link").first.inner_text()

    def plays(self, past=0.5):
        """Waits until the picture is moving, and gives the video's length."""
        moving = "past => [...document.querySelectorAll('video')].find(v => v.currentTime > past)"
        return self.page.wait_for_function(moving, arg=past).evaluate("video => video.duration")

    def settles(self):
        expect(self.page.locator('[data-stale="true"]')).to_have_count(0)

    def looks(self, name):
        """The screen must suit a thumb on the narrowest phone."""
        self.settles()
        self.page.set_viewport_size(NARROWEST)
        with suppress(PlaywrightTimeout):
            self.page.wait_for_function(f"({MISFITS})().length == 0", timeout=5000)
        assert not (misfits := self.page.evaluate(MISFITS)), misfits
        self.page.set_viewport_size(SIZE)
        if folder := os.environ.get("SCREENSHOTS"):
            self._save(Path(folder), name)

    def _save(self, folder, name):
        whole = "(document.querySelector('[data-testid=stMain]') ?? document.body).scrollHeight"
        self.page.set_viewport_size(SIZE | {"height": max(self.page.evaluate(whole), 844)})
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            self.page.wait_for_timeout(700)
            self.page.screenshot(path=folder / f"{name}-{scheme}.png")
        self.page.set_viewport_size(SIZE)
