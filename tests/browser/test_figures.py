"""Figures for slides and exams, from the export dialog and from the command line."""

import re
import subprocess
import sys
import xml.etree.ElementTree as ET
from base64 import b64decode
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from svm_playground.schema.panels import PANELS
from tests.support.browser import PHONE, download, scene_document
from tests.support.figures import compiled, picture, saved, unlike

pytestmark = pytest.mark.slow
AWKWARD = {
    "x1": r"\input{x} 5% #1",
    "x2": "a_b^c ~ $x$ &",
    "negative": "<b>Café</b>",
    "positive": "--- `so' |}",
}
BEAMER = r"""\documentclass{beamer}
\usepackage{tikz}
\begin{document}\begin{frame}{Title}\input{figure}\end{frame}\end{document}"""


def groups(svg):
    """The drawing of each group with its layers, less the names that tell one file's parts from another's."""
    root = ET.fromstring(re.sub(rb"svm-\w+(-clip)?-\d+", b"", svg))
    return root.get("viewBox"), [
        (set(each.get("class").split()), ET.tostring(each)) for each in root if each.get("class")
    ]


def words_of(process):
    with suppress(OSError):  # It may have ended meanwhile.
        return process.read_text(errors="replace")
    return ""


def command(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "svm_playground", "figure", *arguments],
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.mark.parametrize(
    ("words", "view", "stage"),
    [
        ("dataset=overlap", "Plot", "input"),
        ("dataset=moons&kernel=rbf", "Plot", "input"),
        ("dataset=iris3", "Plot", "input"),
        ("dataset=gap&panel=separators", "Plot", "input"),
        ("dataset=circle&feature_map=squares", "Companion", "feature"),
        ("dataset=xor&feature_map=product", "Companion", "space"),
    ],
)
def test_a_figure_is_what_is_on_screen(visit, words, view, stage):
    # The screen puts each mark on whole pixels and a figure does not, so the pixels must be small.
    app = visit(path=f"/?{words}", device_scale_factor=2).settles_on().panel_settles()
    plot = getattr(app, stage)
    on_screen = picture(b64decode(plot.picture().split(",")[1]))
    app.press("Export")
    if app.page.locator("#figure-views").is_visible():
        app.choose(view)
    # The plot gets the size that it has on screen, inside a rim and above the legend.
    rim, (width, height) = 2, np.divide(on_screen.size, 2)
    app.type_into("figure-width", f"{(width + 2 * rim) / 48:.2f}")
    foot = float(re.search(rb'<clipPath.*?d="M2,2 \S+ [\d.]+,([\d.]+)', saved(app, "SVG"))[1])
    app.type_into("figure-height", f"{9 + (rim + height - foot) / 48:.2f}")
    whole = picture(saved(app, "PNG"))
    figure = whole.crop(
        [whole.width / (width + 2 * rim) * at for at in (rim, rim, rim + width, rim + height)]
    )
    assert unlike(on_screen, figure) < 0.01 < unlike(on_screen, figure.rotate(180))


def test_the_margins_label_is_level_in_a_band_that_is_wide_enough(visit):
    app = visit(path="/?dataset=needles&size=40&noisy_features=200&mode=hard").settles_on()
    app.press("Export")
    (label,) = re.findall(r"<text([^>]*)>margin \d", saved(app, "SVG").decode())
    assert "rotate" not in label


@pytest.mark.both_hosts
def test_leaving_out_layers_moves_nothing_and_the_points_alone_tell_no_answer(visit):
    app = visit(path="/?dataset=circle&feature_map=squares").settles_on()
    app.press("Export")
    frame, whole = groups(saved(app, "SVG"))
    assert set().union(*(layers for layers, _ in whole)) >= {
        "regions",
        "boundary",
        "margins",
        "support",
        "measures",
    }
    app.reach("checkbox", "Margins").uncheck()
    assert groups(saved(app, "SVG")) == (frame, [group for group in whole if "margins" not in group[0]])
    app.press("Points alone")
    alone = [group for group in whole if group[0] <= {"points", "axes", "legend"}]
    assert groups(saved(app, "SVG")) == (frame, alone)
    app.reach("checkbox", "Grey").check()
    assert np.ptp(np.asarray(picture(saved(app, "PNG"))), axis=2).max() <= 1


@pytest.mark.parametrize("panel", [name for name, panel in PANELS.items() if panel.is_docked])
def test_tikz_draws_each_panel_as_the_png_does(visit, tmp_path, panel):
    app = visit(path=f"/?dataset=overlap&size=20&panel={panel}").settles_on().panel_settles()
    app.press("Export")
    (tmp_path / "figure.tex").write_bytes(saved(app, "TikZ"))
    page, text, _ = compiled(tmp_path, "figure")
    assert any(layers == {"panel"} for layers, _ in groups(saved(app, "SVG"))[1])
    assert "?" not in text
    assert unlike(page, picture(saved(app, "PNG"))) < 0.02


def test_tikz_fits_a_beamer_frame_and_keeps_names_as_text(visit, tmp_path):
    scene = scene_document([[-1, 0], [1, 0], [0, 2]], [-1, 1, 1]) | {"names": AWKWARD}
    app = visit(scene, device=PHONE).settles_on()
    app.press("Export")
    app.reach("combobox", "Shape").select_option(label="Within a Beamer frame")
    texts = {re.sub("^[+−]1: ", "", part.strip()) for part in ET.fromstring(saved(app, "SVG")).itertext()}
    assert set(AWKWARD.values()) <= texts
    (tmp_path / "figure.tex").write_bytes(saved(app, "TikZ"))
    (tmp_path / "slides.tex").write_text(BEAMER)
    for name in ("figure", "slides"):
        _, text, log = compiled(tmp_path, name)
        print(text)
        assert "Overfull" not in log
        assert [
            part for part in (r"\input{x}", "5%", "#1", "$x$", "&", "</b>", "---", "|}") if part not in text
        ] == []


def test_the_command_gives_the_dialogs_figure_and_leaves_no_browser(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    words = "dataset=xor&feature_map=product"
    ran = command(
        f"https://example.org/svm/?{words}", tmp_path / "new/exam.png", "--points-alone", "--size", "12x9"
    )
    assert ran.returncode == 0, ran.stderr
    assert not [
        path
        for path in Path("/proc").glob("[0-9]*/cmdline")
        if f"--user-data-dir={tmp_path}" in words_of(path)
    ]
    app = visit(path=f"/?{words}").settles_on()
    app.press("Export")
    app.reach("combobox", "Shape").select_option("12x9")
    app.press("Points alone")
    figure = picture((tmp_path / "new/exam.png").read_bytes())
    assert figure.size == (1920, 1440)
    assert unlike(figure, picture(saved(app, "PNG"))) < 0.002


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dataset=gap", "a.pdf"], "must end in .svg"),
        (["https://example.org/", "a.svg"], "names no scene"),
        (["s=1.abc", "a.svg"], "is damaged"),
        (["dataset=gap", "a.svg", "--hide", "margin"], "margin is no layer"),
        (["dataset=gap", "a.svg", "--size", "1x1"], "from 4 to 60"),
    ],
)
def test_the_command_says_what_is_wrong(arguments, cause):
    ran = command(*arguments)
    assert (ran.returncode > 0, cause in ran.stderr, "Traceback" in ran.stderr) == (True, True, False)


def test_the_command_says_that_a_model_is_not_proved_even_without_a_legend(tmp_path):
    words = "dataset=iris&kernel=poly&degree=8&gamma=110&C=0.21"
    ran = command(words, tmp_path / "f.svg", "--hide", "legend")
    assert "Not proved optimal" in ran.stdout, ran.stderr
    assert "Not proved optimal" in (tmp_path / "f.svg").read_text("utf-8")


def test_the_key_explains_a_count_only_if_the_figure_has_one(visit):
    crowd = [[0.06 * across, 0.06 * up] for across in range(-8, 9) for up in range(-8, 9)]
    for twin, is_labelled in [([0, 0], False), ([-1.5, 1], True)]:
        points = [*crowd, [-1.5, 1], twin, [2, 2]]
        app = visit(scene_document(points, [1] * (len(points) - 1) + [-1])).settles_on()
        app.press("Export")
        assert (b"points at one place" in download(app, "Figure as SVG")) == is_labelled
