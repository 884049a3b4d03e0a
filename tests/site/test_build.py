"""`svm-playground build`: what it writes, and what it leaves alone."""

import json
import os
import re
import shutil
import zipfile

import pytest

from svm_playground.commands.site import downloads
from svm_playground.commands.site.destination import Archive, Folder
from svm_playground.commands.site.errors import BuildError
from tests.support.site import build


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.mark.slow
def test_the_offline_copy_leaves_out_only_what_few_visitors_need(site_folder):
    files = contents(site_folder)
    # The lessons on wide real sets are left out even of the offline copy, until they are opened.
    saved = json.loads(re.search(rb"const SITE = (.*);", files["offline.js"])[1])["files"]
    unsaved = {name for name in files if name.startswith(("assets/", "runtime/"))} - set(saved)
    assert {re.split(r"\.|-[0-9a-f]{12}", name.rpartition("/")[2])[0] for name in unsaved} == {
        *("wine", "breast_cancer", "diabetes", "digits", "plain_bindings"),
        *("many-dimensions", "why-scaling-matters", "which-digits"),
    }
    assert sum(len(content) for name, content in files.items() if name not in unsaved) < 15e6
    assert b"NumPy Developers" in files["licences.txt"]


@pytest.mark.slow
def test_the_archive_holds_the_same_site_and_needs_no_network_the_second_time(site_folder, tmp_path):
    built = build(
        tmp_path / "svm", "--zip", env=os.environ | {"PIP_NO_INDEX": "1", "npm_config_offline": "true"}
    )
    assert [path.name for path in tmp_path.iterdir()] == ["svm.zip"], built.stderr
    with zipfile.ZipFile(tmp_path / "svm.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == contents(site_folder)
        assert archive.getinfo("index.html").date_time[0] > 2020


@pytest.mark.slow
def test_a_failed_fetch_names_the_cause_and_leaves_the_old_site_whole(site_folder, tmp_path):
    shutil.copytree(site_folder, tmp_path / "svm")
    cut_off = {"XDG_CACHE_HOME": str(tmp_path), "PIP_NO_INDEX": "1"}
    built = build(tmp_path / "svm", env=os.environ | cut_off)
    assert built.returncode == 1
    assert re.search("Could not fetch Node:.*No matching distribution.*build again", built.stderr, re.DOTALL)
    assert contents(tmp_path / "svm") == contents(site_folder)
    assert list((tmp_path / "svm-playground").iterdir()) == []


@pytest.mark.slow
def test_a_download_with_another_hash_is_refused(tmp_path, monkeypatch):
    downloads.npm_packages()
    shutil.copytree(downloads._PINS, pins := tmp_path / "pins")
    lock = json.loads((pins / "package-lock.json").read_bytes())
    lock["packages"]["node_modules/zstddec"]["integrity"] = f"sha512-{'A' * 86}=="
    (pins / "package-lock.json").write_text(json.dumps(lock))
    monkeypatch.setattr(downloads, "_PINS", pins)
    monkeypatch.setenv("npm_config_fetch_retries", "0")
    with pytest.raises(BuildError, match="EINTEGRITY"):
        downloads.npm_packages()


def test_no_release_candidate_is_pinned():
    wheels = re.findall(r"==(\S+)", "".join(path.read_text() for path in downloads._PINS.glob("*.txt")))
    packages = json.loads((downloads._PINS / "package.json").read_bytes())["dependencies"]
    assert wheels
    assert [each for each in [*wheels, *packages.values()] if not re.fullmatch(r"[\d.]+", each)] == []


def test_a_second_build_replaces_its_own_files_and_keeps_the_lecturers(tmp_path):
    Folder(tmp_path).write({"assets/1/a.js": b"old", "index.html": b"old"})
    (tmp_path / "CNAME").write_bytes(b"mine")
    Folder(tmp_path).write({"assets/2/a.js": b"new", "index.html": b"new"})
    files = contents(tmp_path)
    del files["svm-playground-files.txt"]
    assert files == {"assets/2/a.js": b"new", "index.html": b"new", "CNAME": b"mine"}
    assert not (tmp_path / "assets/1").exists()


@pytest.mark.parametrize("kind", [Folder, Archive])
def test_what_it_did_not_write_is_never_overwritten(tmp_path, kind):
    (tmp_path / "index.html").write_text("mine")
    shutil.make_archive(tmp_path / "mine", "zip", tmp_path, "index.html")
    for path in (tmp_path / "mine.zip", tmp_path if kind is Folder else tmp_path / "mine"):
        with pytest.raises(BuildError, match="did not write"):
            kind(path)
    for content in (b"old", b"new"):
        kind(tmp_path / "ours").write({"index.html": content})


@pytest.mark.slow
def test_a_faulty_lesson_stops_the_build_with_its_name(tmp_path):
    (tmp_path / "mine.md").write_text("No settings.")
    built = build(tmp_path / "svm", "--lessons", tmp_path)
    assert (built.returncode, built.stderr.count("\n"), "mine.md" in built.stderr) == (1, 1, True)
    assert not (tmp_path / "svm").exists()


@pytest.mark.parametrize("name", ["index.html", "assets/1/a.js", "new.html"])
def test_an_edited_or_added_file_stops_a_build_before_it_changes_anything(tmp_path, name):
    Folder(tmp_path).write({"assets/1/a.js": b"old", "index.html": b"old"})
    (tmp_path / name).write_bytes(b"mine")
    before = contents(tmp_path)
    with pytest.raises(ValueError, match=f"{name} .* nothing was written"):
        Folder(tmp_path).write({"index.html": b"new", "new.html": b"new"})
    assert contents(tmp_path) == before


def test_an_edit_inside_the_archive_stays(tmp_path):
    Folder(tmp_path / "svm").write({"index.html": b"old"})
    (tmp_path / "svm/index.html").write_bytes(b"mine")
    shutil.make_archive(tmp_path / "svm", "zip", tmp_path / "svm")
    with pytest.raises(ValueError, match=r"index\.html has been edited"):
        Archive(tmp_path / "svm").write({"index.html": b"new"})


@pytest.mark.parametrize("kind", [Folder, Archive])
def test_a_site_with_no_fingerprints_is_backed_up_once(tmp_path, kind):
    (site := tmp_path / "svm").mkdir()
    (site / "svm-playground-files.txt").write_text("A heading.\nindex.html\n")
    (site / "index.html").write_text("mine")
    shutil.make_archive(site, "zip", site)
    with zipfile.ZipFile(kind(site).write({"index.html": b"new"})) as backup:
        assert backup.read("index.html") == b"mine"
    assert kind(site).write({"index.html": b"newer"}) is None
