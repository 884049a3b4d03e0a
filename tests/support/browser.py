"""Starting Chromium, and driving the page as a person would."""

import json
import os
import shutil
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Error, sync_playwright

HAS_COLOUR = Path(__file__).with_name("has-colour.js").read_text().strip().removesuffix(";")
WAIT_MS = 60_000
SCENE_KEY = "svm-playground.scene"
DESKTOP = {"viewport": {"width": 1300, "height": 790}}
PHONE = {
    "viewport": {"width": 360, "height": 780},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}
MOST_OPENERS = 2
"""A tab, and then a fold within it."""
MARK_OPENER = """([control]) => {
    if (!control || control.checkVisibility()) return false;
    const isBehindTab = control.closest("#controls")?.checkVisibility() === false;
    const openers = [
        control.closest(".has-menu")?.querySelector("[aria-expanded=false]"),
        ...(isBehindTab ? document.querySelectorAll("#tab-controls, #all-controls") : []),
        control.closest("details:not([open])")?.querySelector("summary"),
        control.closest("#data-choices[hidden]") && document.getElementById("data-button"),
    ];
    const opener = openers.find((each) => each?.checkVisibility());
    opener?.setAttribute("data-opener", "");
    return Boolean(opener);
}"""


def screen(width, height):
    return {"viewport": {"width": width, "height": height}} | (
        {"has_touch": True, "is_mobile": True} if min(width, height) < 500 else {}
    )


def chromium_path():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=chromium_path(), args=["--disable-quic", *flags]
            )
        except Error as error:
            raise RuntimeError(
                "Chromium did not start. Put it on PATH, set CHROMIUM to its path, "
                "or run `python -m playwright install chromium`."
            ) from error
        yield browser
        browser.close()


def until(target, expression):
    """Waits on a page or a locator. Playwright's own way needs eval, which the page's policy forbids."""
    has_come = target.evaluate(
        f"""async (element) => {{
            for (const end = Date.now() + {WAIT_MS}; Date.now() < end; ) {{
                const value = ({expression});
                if (value instanceof Function ? await value(element) : value) return true;
                await new Promise((resolve) => setTimeout(resolve, 10));
            }}
            return false;
        }}"""
    )
    assert has_come, f"never became true: {expression}"


def post(url, route, body):
    with urllib.request.urlopen(f"{url}/api/v1/{route}", json.dumps(body).encode()) as reply:
        return json.load(reply)


def scene_document(points, labels, view=None, **model):
    document = {
        "format": "svm-playground-scene",
        "version": 1,
        "points": points,
        "labels": labels,
        "model": model,
    }
    return document | ({"view": view} if view else {})


class Plot:
    def __init__(self, page, test_id):
        self.page = page
        self.surface = page.get_by_test_id(test_id)

    @property
    def window(self):
        self.surface.evaluate("() => new Promise(requestAnimationFrame)")
        return np.array(self.surface.get_attribute("data-window").split(), float).reshape(2, 2)

    def pixel(self, x1, x2):
        (left, right), (bottom, top) = self.window
        box = self.surface.bounding_box()
        return (
            box["x"] + (x1 - left) / (right - left) * box["width"],
            box["y"] + (top - x2) / (top - bottom) * box["height"],
        )

    def click(self, x1, x2, **options):
        self.page.mouse.click(*self.pixel(x1, x2), **options)

    def drag(self, start, end, release=True):
        source, target = self.pixel(*start), self.pixel(*end)
        self.page.mouse.move(*source)
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=8)
        if release:
            self.page.mouse.up()

    def has_colour(self, name, pixels, reach=1.5):
        """For each page position, whether the canvas shows that theme colour within `reach` pixels."""
        return self.surface.evaluate(HAS_COLOUR, [name, [list(pixel) for pixel in pixels], reach])

    def shows(self, name, *places, reach=1.5):
        return self.has_colour(name, [self.pixel(*place) for place in places], reach)

    def picture(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return self.surface.evaluate("surface => surface.parentElement.querySelector('canvas').toDataURL()")


class Playground:
    def __init__(self, page, url, scene=None, path="/", *, is_first=False, storage=None):
        """With `is_first`, the browser's storage holds nothing but `scene` or `storage`."""
        self.page, self.url = page, url
        self.input, self.feature, self.space = (
            Plot(page, f"{name}-plot") for name in ("input", "feature", "space")
        )
        self.readout = page.get_by_test_id("readout")
        if scene is not None:
            storage = {"sessionStorage": {SCENE_KEY: scene if isinstance(scene, str) else json.dumps(scene)}}
        if is_first:
            if page.url != f"{url}/healthz":
                page.goto(f"{url}/healthz")
            page.evaluate(
                """stored => ["localStorage", "sessionStorage"].forEach((area) => {
                    window[area].clear();
                    Object.assign(window[area], stored?.[area]);
                })""",
                storage,
            )
        page.goto(url + path)

    def settles_on(self, state="optimal"):
        self.page.evaluate("new Promise(requestAnimationFrame)")
        readout = f"#readout[data-state={state}][data-current=true]"
        until(self.page, f"document.querySelector({readout!r})?.checkVisibility()")
        self.page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        return self

    def panel_settles(self):
        """Waits until the open panel, if any, shows the present scene or says why it cannot."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        until(
            self.page,
            "[...document.querySelectorAll('.result[aria-busy=true]')]"
            ".every(result => !result.parentElement.checkVisibility())",
        )
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return self

    def figure(self, name):
        return self.page.locator(f"#figure-{name}")

    def reach(self, role, name):
        """The control, after opening the menu or the tab that a person would have to open for it."""
        control = self.page.get_by_role(role, name=name, exact=True)
        if not control.count():
            containers = self.page.locator(".menu, #controls")
            self._reveal(containers.get_by_role(role, name=name, exact=True, include_hidden=True))
        return control

    def _reveal(self, controls):
        for _ in range(MOST_OPENERS):
            if not controls.evaluate_all(MARK_OPENER):
                return
            self.page.locator("[data-opener]").click()
            self.page.locator("[data-opener]").evaluate("button => button.removeAttribute('data-opener')")

    def choose(self, name):
        self.reach("radio", name).check()

    def press(self, name):
        self.reach("button", name).click()

    def type_into(self, field, text):
        self._reveal(self.page.locator(f"#{field}"))
        self.page.locator(f"#{field}").fill(text)
        self.page.keyboard.press("Enter")

    @property
    def scene(self):
        """The scene as the page saves it when it is left."""
        self.page.evaluate("dispatchEvent(new Event('pagehide'))")
        return json.loads(self.page.evaluate(f"sessionStorage[{SCENE_KEY!r}]"))

    def touch(self, *paths):
        """One finger for each (start, end) in page pixels, as real touch input."""
        session = self.page.context.new_cdp_session(self.page)
        for step, share in enumerate(np.linspace(0, 1, 9)):
            places = (np.add(start, share * np.subtract(end, start)) for start, end in paths)
            fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
            session.send(
                "Input.dispatchTouchEvent",
                {"type": "touchMove" if step else "touchStart", "touchPoints": fingers},
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def pick(app, content, name="data.csv"):
    app.press("Your own data…")
    with app.page.expect_file_chooser() as chooser:
        app.press("Choose a file")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content.encode()})


def download(app, button):
    with app.page.expect_download() as saved:
        app.press(button)
    return saved.value.path().read_bytes()


def visible_controls(page):
    """The names of all that can be pressed or typed into, in sight or a scroll away."""
    return page.evaluate(
        """[...document.querySelectorAll("button, a[href], input, select, summary, textarea")]
            .filter((each) => each.checkVisibility({ visibilityProperty: true }))
            .map((each) => (each.ariaLabel ?? (each.labels?.[0] ?? each).textContent).trim())"""
    )
