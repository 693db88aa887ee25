"""Real Chromium as a phone. With SCREENSHOTS set to a folder, each screen is saved there."""

import math
import os
import shutil
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright

SIZE, NARROWEST = {"width": 390, "height": 844}, {"width": 360, "height": 640}
PATIENCE_MS = 90_000
MISFITS = """() => {
  const main = document.querySelector('[data-testid="stMain"]') ?? document.documentElement;
  const problems = main.scrollWidth > innerWidth ? ['sideways scrolling'] : [];
  for (const target of document.querySelectorAll('a, button, input, summary, textarea')) {
    const box = (target.closest('label') ?? target).getBoundingClientRect();
    if (!target.checkVisibility({visibilityProperty: true}) || box.width < 2) continue;
    if (target.ariaLabel == 'Dismiss') continue;  // for screen readers alone
    const small = Math.min(box.width, box.height) < 43.5;
    const swiped = target.closest('.mr-strip');
    if (small || (box.right > innerWidth && !swiped)) problems.push(target.outerHTML.slice(0, 200));
  }
  return problems;
}"""
FAINT_TEXTS = """() => {
  const pixel = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
  const light = (colours) => {
    for (const colour of ['white', ...colours]) {
      pixel.fillStyle = colour;
      pixel.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...pixel.getImageData(0, 0, 1, 1).data].map(
      (v) => (v /= 255) <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (e) => e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : [];
  return [...document.querySelectorAll('body *')].flatMap((e) => {
    const own = [...e.childNodes].filter((node) => node.nodeType == Node.TEXT_NODE);
    const text = own.map((node) => node.data).join('').trim() || e.value || e.placeholder;
    const shown = e.checkVisibility({opacityProperty: true, visibilityProperty: true});
    if (!text || !shown || e.closest(':disabled, [type=range]') || e.offsetWidth < 2) return [];
    const {color} = getComputedStyle(e, e.placeholder && !e.value ? '::placeholder' : null);
    const ratio = light([...behind(e), color]) / light(behind(e));
    return Math.max(ratio, 1 / ratio) < 4.5 ? [`${text}: ${color} on ${behind(e).at(-1)}`] : [];
  });
}"""
"""Those with less contrast than WCAG's 4.5 to 1."""
AWAIT_CLICK = """() => {
  window.awaitsClick = true;
  addEventListener('click', () => { window.awaitsClick = false }, {capture: true, once: true});
}"""
DOUBLE_TAP_SECONDS, DOUBLE_TAP_PIXELS = 0.5, 35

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


def middle_of(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Phone:
    def __init__(self, browser, **options):
        self.context = browser.new_context(
            viewport=SIZE, has_touch=True, is_mobile=True, ignore_https_errors=True, **options
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.requests, self.errors, self._last_tap = [], [], (0, (0, 0))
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

    def button(self, label, within=None):
        self.settles()
        targets = (within or self.page).locator("button, a, summary").filter(visible=True)
        return targets.filter(has_text=label).first

    def taps(self, label, within=None):
        """Never so soon after the last tap, in the same place, that the two would be one."""
        (target := self.button(label, within)).tap(trial=True)
        then, there = self._last_tap
        if math.dist(here := middle_of(target), there) < DOUBLE_TAP_PIXELS:
            time.sleep(max(0, then + DOUBLE_TAP_SECONDS - time.monotonic()))
        self.page.evaluate(AWAIT_CLICK)
        target.tap()
        try:
            self.page.wait_for_function("() => !window.awaitsClick", timeout=10_000)
        except PlaywrightTimeout:  # a starved browser can take a tap for a long press
            target.tap()
        self._last_tap = time.monotonic(), here

    def taps_twice(self, label, within=None):
        (target := self.button(label, within)).tap(trial=True)
        here = middle_of(target)
        for _ in range(2):
            self.page.touchscreen.tap(*here)
        self._last_tap = time.monotonic(), here

    def confirms(self, label):
        self.taps(label, self.page.get_by_role("dialog"))

    def drags(self, target, across):
        target.scroll_into_view_if_needed()
        (x, y), touch = middle_of(target), self.context.new_cdp_session(self.page)
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [{"x": x + share * across, "y": y}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        time.sleep(0.3)  # or it flings, and the next tap only stops the fling
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def types(self, label, text):
        self.settles()
        self.page.get_by_label(label).filter(visible=True).fill(text)

    def picks(self, *files, button="Add a match"):
        with self.page.expect_file_chooser() as chooser:
            self.taps(button)
        chooser.value.set_files(files)

    def rows(self, key):
        return self.page.locator(f".st-key-{key} .mr-row")

    def tiles(self, key):
        return self.page.locator(f".st-key-{key} .mr-tile")

    def link(self):
        return self.page.locator(".mr-link").first.inner_text()

    def plays(self, past=0.5):
        """Waits until the picture is moving, and gives the video's length."""
        moving = "past => [...document.querySelectorAll('video')].find(v => v.currentTime > past)"
        return self.page.wait_for_function(moving, arg=past).evaluate("video => video.duration")

    def settles(self):
        expect(self.page.locator('[data-stale="true"]')).to_have_count(0)

    def looks(self, name, action=None):
        """The screen must suit a thumb on the smallest phone, with its main `action` in view, and
        be legible in both themes."""
        self.settles()
        self.page.set_viewport_size(NARROWEST)
        if folder := os.environ.get("SCREENSHOTS"):
            self._save(Path(folder), name)
        self._has_no(MISFITS)
        if action:
            expect(self.button(action)).to_be_in_viewport(ratio=0.99)
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            self._has_no(FAINT_TEXTS)
        self.page.set_viewport_size(SIZE)

    def _has_no(self, faults):
        with suppress(PlaywrightTimeout):
            self.page.wait_for_function(f"({faults})().length == 0", timeout=10_000)
        assert not (found := self.page.evaluate(faults)), found

    def _save(self, folder, name):
        self.page.wait_for_timeout(500)
        whole = "(document.querySelector('[data-testid=stMain]') ?? document.body).scrollHeight"
        self.page.set_viewport_size(NARROWEST | {"height": max(self.page.evaluate(whole), 640)})
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            self.page.wait_for_timeout(700)
            self.page.screenshot(path=folder / f"{name}-{scheme}.png")
        self.page.set_viewport_size(NARROWEST)
