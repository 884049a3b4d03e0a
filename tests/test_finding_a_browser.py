"""Where `figure` looks for a browser."""

import shutil

import pytest

from svm_playground.commands.figure.browser import find_browser


@pytest.mark.parametrize("folder", ["/Applications", "/Users/ada/Applications"])
@pytest.mark.parametrize("name", ["Chromium", "Google Chrome", "Microsoft Edge"])
def test_each_browser_that_the_message_names_is_found_on_a_mac(monkeypatch, folder, name):
    program = f"{folder}/{name}.app/Contents/MacOS/{name}"
    monkeypatch.delenv("CHROMIUM", raising=False)
    monkeypatch.setenv("HOME", "/Users/ada")
    monkeypatch.setattr(shutil, "which", {program: program}.get)
    assert find_browser() == program
