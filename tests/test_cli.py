import os
import socket
import urllib.request

import pytest

from svm_playground.commands.main import main
from svm_playground.settings import SettingError, Settings
from svm_playground.version import __version__
from tests.support.server import serving


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"svm-playground {__version__}\n"


def test_a_port_in_use_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["--port", str(port)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"Port {port} is in use.")


@pytest.mark.parametrize(
    "flags",
    [
        ["--port", "70000"],
        ["--workers", "0"],
        ["--deadline", "nan"],
        ["--root-path", "/a b"],
        ["--trusted-proxies", "proxy"],
    ],
)
def test_a_bad_flag_is_named(capsys, flags):
    with pytest.raises(SystemExit, match="2"):
        main(flags)
    assert f"error: {flags[0]} (SVM_PLAYGROUND_" in capsys.readouterr().err


def test_settings_come_from_the_environment():
    environment = {"SVM_PLAYGROUND_ROOT_PATH": "svm/", "SVM_PLAYGROUND_DEADLINE": "2.5"}
    assert Settings.from_environment(environment) == Settings(root_path="/svm", deadline=2.5)


@pytest.mark.slow
def test_flags_reach_every_worker():
    with (
        serving("--workers", "2", "--root-path", "/svm") as url,
        urllib.request.urlopen(f"{url}/docs") as page,
    ):
        assert url.endswith("/svm")
        assert b"/svm/openapi.json" in page.read()


@pytest.mark.parametrize(
    ("environment", "port"),
    [
        ({"PORT": "8080"}, 8080),
        ({"PORT": ""}, 8000),
        ({"PORT": "8080", "SVM_PLAYGROUND_PORT": "9000"}, 9000),
        ({"SVM_PLAYGROUND_PORT": "tcp://10.96.0.7:80", "SVM_PLAYGROUND_SERVICE_HOST": "10.96.0.7"}, 8000),
        ({"SVM_PLAYGROUND_PORT": "tcp://10.96.0.7:80", "PORT": "8080"}, 8080),
    ],
    ids=str,
)
def test_the_port_follows_container_hosts(environment, port):
    assert Settings.from_environment(environment).port == port


def test_a_bad_variable_is_named():
    with pytest.raises(SettingError, match=r"--port \(PORT\) must be"):
        Settings.from_environment({"PORT": "http"})
