"""Finds text that is cut off or overprinted.

To try one page: python -m tests.support.clipped_text URL [WIDTHxHEIGHT ...]
"""

import sys
from pathlib import Path

from playwright.sync_api import Page

from tests.support.browser import chromium, screen

FINDER = Path(__file__).with_name("clipped-text.js").read_text(encoding="utf-8").strip().removesuffix(";")


def clipped_text(page: Page, within: str | None = None, unscrolled: str | None = None) -> list[str]:
    """A sentence for each fault in the page, in its modal dialog if one is open, or `within` a selector.

    Text that a vertical scroll reaches is not cut off, except in the boxes that match `unscrolled`.
    """
    return page.evaluate(FINDER, {"within": within, "unscrolled": unscrolled})


def clipped_in_figure(page: Page, svg: str) -> list[str]:
    """The same for an SVG file. The page lends its fonts."""
    return page.evaluate(FINDER, {"figure": svg})


def main(url: str, *sizes: str) -> None:
    with chromium() as browser:
        for size in sizes or ("1366x650", "390x720"):
            page = browser.new_page(**screen(*map(int, size.split("x"))), reduced_motion="reduce")
            page.goto(url, wait_until="networkidle")
            print(f"{size}:", *clipped_text(page) or ["nothing found"], sep="\n  ")
            page.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
