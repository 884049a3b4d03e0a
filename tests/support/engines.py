"""Starting WebKitGTK and Firefox. Playwright drives only its own builds of them, so Selenium does."""

import os
import shutil
import subprocess
import warnings
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab
from selenium import webdriver

from tests.support.browser import WAIT_MS

CHEAPLY = {
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "JSC_useOMGJIT": "0",
    "JSC_useFTLJIT": "0",
}
"""An emulated GPU, and optimisers that a short test never repays, would multiply WebKit's work."""


def installed(*names, advice):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"This test needs {names[0]}. {advice}"
    return path


def on_debian(package):
    return f"On Debian: sudo apt install {package}"


@contextmanager
def virtual_display():
    command = [installed("Xvfb", advice=on_debian("xvfb")), "-displayfd", "1", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield f":{process.stdout.readline().strip()}"
        finally:
            process.terminate()


class _WebKit(webdriver.WebKitGTK):
    def save_screenshot(self, filename):
        """From the display, since the driver's own way may hang when WebKit has no GPU."""
        window = self.get_window_rect()
        box = (0, 0, window["width"], window["height"])
        ImageGrab.grab(box, xdisplay=self.service.env["DISPLAY"]).save(filename)


@contextmanager
def webkit(home):
    program = installed("WebKitWebDriver", advice=on_debian("webkit2gtk-driver"))
    options = webdriver.WebKitGTKOptions()
    # GTK's setting for animations is what WebKitGTK reports as prefers-reduced-motion.
    (settings := Path(home, "gtk-3.0")).mkdir()
    (settings / "settings.ini").write_text("[Settings]\ngtk-enable-animations=0\n")
    with virtual_display() as display:
        folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"), str(home))
        environment = os.environ | CHEAPLY | folders | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(program, env=environment)
        with warnings.catch_warnings():
            # Selenium's own class for WebKitGTK makes a call that Selenium has deprecated.
            warnings.filterwarnings("ignore", "setting remote_server_addr", DeprecationWarning)
            driver = _WebKit(options=options, service=service)
        with driver:
            driver.set_script_timeout(2 * WAIT_MS / 1000)
            yield driver


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox", advice=on_debian("firefox-esr"))
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("javascript.options.wasm_optimizingjit", False)
    program = installed("geckodriver", advice="Put it on PATH, or micromamba, which can fetch it.")
    service = webdriver.FirefoxService(program, service_args=["--profile-root", str(home)])
    with webdriver.Firefox(options=options, service=service) as driver:
        driver.set_script_timeout(2 * WAIT_MS / 1000)
        yield driver


ENGINES = {"webkit": webkit, "firefox": firefox}
