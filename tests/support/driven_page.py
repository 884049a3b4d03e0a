"""Driving the page through Selenium, as a person would."""

import numpy as np
from selenium.webdriver import ActionChains

from tests.support.browser import HAS_COLOUR, WAIT_MS

WATCH = """
    window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(`blocked ${event.blockedURI}`));
"""
PLOT = "[data-testid=input-plot]"


class DrivenPage:
    def __init__(self, driver):
        self.driver = driver

    def resize(self, width, height):
        """To that much room for the page. Neither browser's window gets as narrow as a phone."""
        self.driver.set_window_size(width, height)
        self.until(f"outerWidth === {width} && innerWidth === {width}")
        bars = self.run("outerHeight - innerHeight")
        self.driver.set_window_size(width, height + bars)
        self.until(f"innerHeight === {height}")

    def open(self, url, *, in_frame=False):
        self.driver.get(url)
        if in_frame:
            self.driver.switch_to.frame(0)
        self.driver.execute_script(WATCH)
        return self

    def run(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def until(self, expression, *arguments):
        value = self.run(
            f"""(async () => {{
                for (const end = Date.now() + {WAIT_MS}; Date.now() < end; ) {{
                    const value = ({expression});
                    if (value) return value;
                    await new Promise((resolve) => setTimeout(resolve, 25));
                }}
            }})()""",
            *arguments,
        )
        assert value, f"never became true: {expression} {arguments}"
        return value

    def find(self, selector, text=""):
        """The first such element in sight, once there is one. Its whole text must be `text`, if given."""
        return self.until(
            """[...document.querySelectorAll(arguments[0])].find((each) =>
                each.getClientRects().length && [each.textContent.trim(), ""].includes(arguments[1]))""",
            selector,
            text,
        )

    def press(self, text):
        self.find("button, label", text).click()

    def type_into(self, selector, text):
        (field := self.find(selector)).click()
        self.run("arguments[0].select()", field)
        ActionChains(self.driver).send_keys(text).perform()

    def settles_on(self, state="optimal"):
        self.run("new Promise(requestAnimationFrame)")
        self.find(f"#readout[data-state={state}][data-current=true]")
        self.run("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        return self

    def pixel(self, x1, x2):
        plot = self.find(PLOT)
        left, right, bottom, top = map(float, plot.get_dom_attribute("data-window").split())
        box = self.run("arguments[0].getBoundingClientRect().toJSON()", plot)
        return [
            box["x"] + (x1 - left) / (right - left) * box["width"],
            box["y"] + (top - x2) / (top - bottom) * box["height"],
        ]

    def stroke(self, *places):
        """Presses at the first place in the plot, and lets go at the last. One place is a click."""
        actions = ActionChains(self.driver, duration=0)
        mouse, pixels = actions.w3c_actions.pointer_action, [self.pixel(*place) for place in places]
        mouse.move_to_location(*np.round(pixels[0])).pointer_down()
        for pixel in np.linspace(pixels[0], pixels[-1], 5)[1:] if len(places) > 1 else []:
            mouse.move_to_location(*np.round(pixel))
        mouse.pointer_up()
        actions.perform()

    def shows(self, colour, *places):
        pixels = [self.pixel(*place) for place in places]
        return self.run(f"(\n{HAS_COLOUR})(...arguments)", self.find(PLOT), [colour, pixels, 2.5])
