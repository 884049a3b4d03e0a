"""Each way of installing must give one package, which solves and serves the whole page from any folder."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import urllib.request
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from packaging.requirements import Requirement

from svm_playground.version import __version__
from tests.support.proof import assert_proved
from tests.support.scenes import moons
from tests.support.server import ROOT, free_port, serving, wait_until_healthy
from tests.support.site import build

SOURCES = ["app", "static", "templates", "pyproject.toml", "README.md"]
PIP = (sys.executable, "-m", "pip")
# It has no `if __name__` guard, and reads a binary file, which takes a child process.
USER_SCRIPT = """
import sys
import numpy as np
import svm_playground as svm

assert svm.__file__.startswith(sys.argv[1])
np.save("points.npy", [[0.1, 0.5, -1], [0.3, 1.5, -1], [2.2, 0.7, 1], [2.9, 1.1, 1]])
assert svm.solve(*svm.read("points.npy")).status == "optimal"
assert "app" not in sys.modules
import app
assert app.OWNER == "user"
"""
WITHOUT_CVXOPT = """
from unittest.mock import patch
import svm_playground as svm
from svm_playground.backends.portable import quadratic
from svm_playground.solver.batch import solve

# With no quick start, the careful solver must start by itself.
from_zero = patch.object(solve, "cold_start", lambda _, matrices, dual, __: (matrices, 0 * dual.bounds, 0))
with from_zero, patch.object(quadratic, "minimise", wraps=quadratic.minimise) as minimise:
    for model in ({}, {"kernel": "rbf", "C": 10}, {"kernel": "poly", "bias": False}):
        assert svm.solve(*svm.dataset("moons"), **model).status == "optimal"
assert minimise.called
"""
pytestmark = pytest.mark.slow
shares_installs = pytest.mark.xdist_group("installs")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stderr


def copy(names, target):
    target.mkdir(parents=True, exist_ok=True)
    for name in names:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, target / name)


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
    with urllib.request.urlopen(f"{url}/snapshot.svg?dataset=penguins") as figure:  # A helper draws it.
        assert b"Adelie" in figure.read()
    body = b'{"points": [[0, 0], [2, 0]], "labels": [0, 1]}'
    with urllib.request.urlopen(f"{url}/api/v1/solve", body) as reply:
        assert json.load(reply)["margin"] == pytest.approx(1)


@pytest.fixture(scope="module")
def installs(tmp_path_factory):
    """The folder that pip filled from a wheel, and the one that it filled from a git URL."""
    folder = tmp_path_factory.mktemp("installs")
    source = folder / "source"
    copy(SOURCES, source)
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
        run(*git, *arguments)
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, source)
    (wheel,) = folder.glob("*.whl")
    packages = {"wheel": wheel, "git": f"git+{source.as_uri()}"}
    for route, package in packages.items():
        run(*PIP, "install", "--no-deps", "--no-compile", "--target", folder / route, package)
    shutil.rmtree(source, ignore_errors=True)
    return {route: folder / route for route in packages}


def environment_with(install):
    """For `python -S`, which leaves the checkout off the path. Only the dependencies are borrowed."""
    path = os.pathsep.join([str(install), sysconfig.get_path("purelib")])
    return os.environ | {"PYTHONPATH": path, "SVM_PLAYGROUND_DEADLINE": "60"}


@shares_installs
def test_a_wheel_and_a_git_url_install_the_same_one_package(installs):
    def contents(install):
        files = (path for path in install.glob("svm_playground/**/*") if path.is_file())
        return {path.relative_to(install): path.read_bytes() for path in files if path.suffix != ".pyc"}

    for install in installs.values():
        names = {path.name for path in install.iterdir()}
        assert names == {"svm_playground", f"svm_playground-{__version__}.dist-info", "bin"}
    assert contents(installs["wheel"]) == contents(installs["git"])


@shares_installs
@pytest.mark.parametrize("own_module", ["app.py", "app/__init__.py"])
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_install_solves_and_serves_beside_the_users_own_app(installs, tmp_path, route, own_module):
    (tmp_path / own_module).parent.mkdir(exist_ok=True)
    (tmp_path / own_module).write_text("open('imported', 'w').close()\nOWNER = 'user'\n")
    options = {"cwd": tmp_path, "env": environment_with(installs[route])}
    # Unlike the command, -m puts the current folder first on the path.
    with serving(command=(sys.executable, "-S", "-m", "svm_playground"), **options) as url:
        assert_serves_everything(url)
    assert not (tmp_path / "imported").exists()
    (tmp_path / "script.py").write_text(USER_SCRIPT)
    run(sys.executable, "-S", "script.py", installs[route], **options)


@shares_installs
def test_an_install_shows_the_widget_and_builds_a_site(installs, tmp_path):
    environment = environment_with(installs["wheel"])
    script = "import svm_playground as svm; from svm_playground.pages.notebook import widget_page as page; "
    script += "assert svm.Playground().result.status == 'optimal' and 'importmap' in page()"
    run(sys.executable, "-S", "-c", script, cwd=tmp_path, env=environment)
    # With no Node on the path.
    command = (sys.executable, "-S", installs["wheel"] / "bin" / "svm-playground")
    built = build("svm", command=command, cwd=tmp_path, env=environment | {"PATH": ""})
    assert (tmp_path / "svm/embed.html").is_file(), built.stderr


def test_uvicorn_serves_a_checkout():
    port = free_port()
    command = [Path(sys.executable).with_name("uvicorn"), "app.main:app", "--port", str(port)]
    environment = os.environ | {"SVM_PLAYGROUND_DEADLINE": "60", "SVM_PLAYGROUND_ROOT_PATH": "/svm"}
    with subprocess.Popen(command, cwd=ROOT, env=environment) as process:
        try:
            wait_until_healthy(url := f"http://127.0.0.1:{port}/svm", process)
            assert_serves_everything(url)
        finally:
            process.terminate()


def test_without_cvxopt_the_portable_method_solves_and_serves(tmp_path):
    (tmp_path / "cvxopt.py").write_text("raise ModuleNotFoundError(name='cvxopt')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    run(sys.executable, "-c", WITHOUT_CVXOPT, env=environment)
    request = moons(200, kernel="rbf")
    with serving("--deadline", "60", env=environment) as url:
        assert_serves_everything(url)
        with urllib.request.urlopen(f"{url}/api/v1/solve", json.dumps(request).encode()) as reply:
            assert_proved(request, json.load(reply))


@pytest.mark.parametrize(
    ("python", "system", "machine", "is_required"),
    [
        ("3.11", "linux", "x86_64", True),
        ("3.14", "linux", "aarch64", True),
        ("3.14", "win32", "AMD64", True),
        ("3.15", "linux", "x86_64", False),
        ("3.13", "win32", "ARM64", False),
        ("3.13", "darwin", "arm64", False),
        ("3.13", "darwin", "x86_64", False),
    ],
)
def test_cvxopt_is_required_only_where_it_has_a_wheel(python, system, machine, is_required):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (cvxopt,) = (Requirement(line) for line in project["dependencies"] if line.startswith("cvxopt"))
    platform = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    assert cvxopt.marker.evaluate(platform) == is_required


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
