"""Whatever shows an unproved model says so."""

import re

import pytest
from matplotlib.figure import Figure

import svm_playground as svm
from svm_playground.api import call
from svm_playground.api.operations import export
from svm_playground.python.widget import Playground
from svm_playground.schema.sharing.links import read_link

UNPROVED = "dataset=iris&kernel=poly&degree=8&gamma=110&C=0.21"


@pytest.mark.filterwarnings("ignore::svm_playground.InexactWarning")
@pytest.mark.parametrize("words", [UNPROVED, "dataset=iris"])
def test_figures_and_the_table_say_it_only_of_an_unproved_model(words):
    scene, data = read_link(words, {}), svm.from_link(f"?{words}")
    table = call("export/csv", scene.figure_fields())
    axes = svm.solve(data.X, data.y, **data.fields).plot(Figure().subplots())
    snapshot = call("export/svg", scene.figure_fields())
    texts = [
        table,
        snapshot,
        "".join(each.txt.get_text() for each in axes.artists),
        call("export/svg", read_link("dataset=iris", {}).figure_fields() | {"pinned": scene.model}),
    ]
    assert ["not proved optimal" in text.lower() for text in texts] == [words == UNPROVED] * 4
    assert call("import", table.encode())["labels"] == list(scene.labels)


@pytest.mark.parametrize(
    ("words", "pair"), [("dataset=overlap", None), ("dataset=iris3", None), ("dataset=iris3", (-1, 2))]
)
def test_the_still_figure_draws_the_result_though_names_reorder_its_classes(words, pair, monkeypatch):
    scene = read_link(words, {})
    names = scene.names.model_copy(update={"negative": "z", "positive": "m", "others": ["a"]})
    scene = scene.model_copy(update={"names": names, "model": scene.model.model_copy(update={"pair": pair})})
    expected, playground = call("export/svg", scene.figure_fields()), Playground()
    playground._apply_page_edit(scene)
    for name in ("fit", "solve"):
        monkeypatch.setattr(export, name, None)

    def facts(svg):
        points = re.search(r'(?s)<g class="points".*?</g>', svg)[0]
        first_corners = re.findall(r'class="region" d="M([^L ]*).*?fill="(.*?)"', svg)
        return (
            points,
            re.search(r'(?s)<g class="rings".*?</g>', svg)[0],
            re.findall(r"\d+ support vectors.*?<", svg),
            sorted(first_corners),
        )

    assert facts(playground._repr_svg_()) == facts(expected)
