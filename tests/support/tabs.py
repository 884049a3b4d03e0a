"""Browser tabs that tests take turns in, since a new one loads the page three times more slowly."""

from pathlib import Path

import pytest

ON_SITE = [pytest.mark.slow, pytest.mark.xdist_group("site")]
"""One xdist worker takes these tests, so that only its tabs have to start the site's Python."""
KEPT_WORKERS = Path(__file__).with_name("kept-workers.js").read_text(encoding="utf-8")


class Tab:
    """Records script errors, policy violations, cookies and requests to other origins as faults."""

    def __init__(self, browser, options):
        self.context = browser.new_context(**options)
        self.url, self.faults = "", []
        self._own_pages, self._viewport = [], options.get("viewport")
        self.page = self._watched_page()

    def _watched_page(self):
        page = self.context.new_page()
        page.on("console", lambda note: "Content Security" in note.text and self.faults.append(note.text))
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("request", self._check_origin)
        self._own_pages.append(page)
        return page

    def _check_origin(self, request):
        origin = "/".join(self.url.split("/")[:3])
        if origin not in request.url and not request.url.startswith("data:"):
            self.faults.append(request.url)

    def keep_workers(self, site):
        """From now on, the static site's Python is not started again for each page load."""
        lender = self._watched_page()
        lender.goto(f"{site}/licences.txt")
        lender.evaluate(f"() => {{ {KEPT_WORKERS}; lendWorkers(); }}")
        self.page.add_init_script(f"(() => {{ {KEPT_WORKERS}; borrowWorkers(); }})()")

    def reset(self, home):
        """Returns its faults. Of the test's servers, only the one at `home` is sure to be running."""
        self.page.mouse.up()
        self.page.mouse.move(0, 0)
        if self._viewport and self.page.viewport_size != self._viewport:
            self.page.set_viewport_size(self._viewport)
        for page in self.context.pages:
            if page not in self._own_pages:
                page.close()
        # The next test needs a page of this origin to clear the storage in, so going there saves a step.
        self.page.goto(f"{home}/healthz" if self.url == home else "about:blank")
        self.page.unroute_all(behavior="ignoreErrors")
        faults, self.faults = self.faults + self.context.cookies(), []
        return faults
