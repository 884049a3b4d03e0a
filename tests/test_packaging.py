"""Each way of installing must give a command that serves the whole page from any folder."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
from urllib.parse import urljoin, urlsplit

import pytest

from tests.support.server import ROOT, free_port, serving
from tests.support.site import build

SOURCES = ["app", "static", "templates", "pyproject.toml", "README.md"]
pytestmark = pytest.mark.slow


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stderr


def copy(names, target):
    target.mkdir(parents=True, exist_ok=True)
    for name in names:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, target / name)


def assert_serves_everything(url):
    links = set()
    for path in ("/", "/embed", "/homework"):
        with urllib.request.urlopen(url + path) as page:
            links |= set(re.findall(r'(?:href|src)="([^"]+)"', page.read().decode()))
    of_other_hosts = {"site", "notebook.js", "notebook-transport.js"}
    modules = [path for path in ROOT.glob("static/js/**/*.js") if not {*path.parts[-2:]} & of_other_hosts]
    assert sum(link.endswith(".js") for link in links) == len(modules)
    for link in links:
        with urllib.request.urlopen(urljoin(url, link)) as file:
            assert file.read()
    with urllib.request.urlopen(f"{url}/snapshot.svg?dataset=penguins") as figure:
        assert b"Adelie" in figure.read()
    body = b'{"points": [[0, 0], [2, 0]], "labels": [0, 1]}'
    with urllib.request.urlopen(f"{url}/api/v1/solve", body) as reply:
        assert json.load(reply)["margin"] == pytest.approx(1)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_serves_and_builds_from_any_folder(tmp_path, route):
    source, target = tmp_path / "source", tmp_path / "installed"
    copy(SOURCES, source)
    if route == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
        (package,) = tmp_path.glob("*.whl")
    else:
        git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
        for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
            run(*git, *arguments)
        package = f"git+{source.as_uri()}"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", target, package)
    shutil.rmtree(source, ignore_errors=True)

    # -S leaves the checkout off the path; only the dependencies are borrowed.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(target), sysconfig.get_path("purelib")])}
    command = (sys.executable, "-S", target / "bin" / "svm-playground")
    with serving(command=command, cwd=tmp_path, env=environment) as url:
        assert_serves_everything(url)
    script = "import svm_playground as svm; from svm_playground.pages.notebook import widget_page as page; "
    script += "assert svm.Playground().result.status == 'optimal' and 'importmap' in page()"
    run(sys.executable, "-S", "-c", script, cwd=tmp_path, env=environment)
    # With no Node on the path.
    built = build("svm", command=command, cwd=tmp_path, env=environment | {"PATH": ""})
    assert (tmp_path / "svm/embed.html").is_file(), built.stderr


def test_the_dockerfile_steps_work_in_a_clean_environment(tmp_path):
    """Replays COPY, RUN, ENTRYPOINT and HEALTHCHECK under a temporary folder, with no Docker engine."""
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "").replace("/opt/", f"{tmp_path}/opt/")
    steps = [line.split(maxsplit=1) for line in text.splitlines() if line]
    source = tmp_path / "source"
    for instruction, rest in steps:
        if instruction == "COPY" and not rest.startswith("--from"):
            copy(rest.split()[:-1], source)
        elif instruction == "RUN":
            # To save time, pip may use its cache here, and compiles only what is imported.
            command = rest.replace("python -m", f'"{sys.executable}" -m').replace(
                "--no-cache-dir", "--no-compile"
            )
            run("sh", "-c", command, cwd=source)
    shutil.rmtree(source)

    last = dict(steps)
    assert not last["USER"].startswith(("0", "root"))
    environment = dict(pair.split("=") for pair in last["ENV"].split())
    health_check = json.loads(last["HEALTHCHECK"].split("CMD ")[1])
    entry = json.loads(last["ENTRYPOINT"])
    # As on a container host, and beside a Kubernetes Service of our name.
    environment |= {"PORT": str(free_port()), "SVM_PLAYGROUND_PORT": "tcp://10.96.0.7:80"}
    with serving("--host", "127.0.0.1", command=entry, cwd=tmp_path, env=environment, port=()) as url:
        assert urlsplit(url).port == int(environment["PORT"])
        assert_serves_everything(url)
        run(*health_check, env=environment)
