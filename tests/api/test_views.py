"""No link and no figure leaves a point out of sight."""

import re

import numpy as np
import pytest

from tests.support.solving import ask

DEFAULT_VIEW = {"x1": [-2.4, 2.4], "x2": [-2.2, 2.2], "stretch": False}


def opened(scene):
    return ask("links/open", {"query": ask("links", {"scene": scene})["link"].partition("?")[2]})


@pytest.mark.parametrize(
    "points",
    [
        [[10, 10], [20, 30], [15, 12]],
        [[0, 0], [0.001, 0.002], [0.002, 0]],
        [[20, 30_000], [60, 90_000], [40, 50_000]],
        [[7, 7], [7, 7], [7, 7]],
        [[-1e100, 0], [1e100, 1], [0, 0]],
    ],
    ids=str,
)
def test_a_scene_with_no_view_opens_fitted(points):
    view, spans = opened({"points": points, "labels": [1, -1, 1]})["view"], np.ptp(np.array(points, float), 0)
    low, high = np.array([view["x1"], view["x2"]]).T
    assert ((low <= points) & (points <= high)).all()
    assert (high - low <= np.where(spans > 0, 1.3 * spans, 2.1)).all()
    assert view["stretch"] == (spans.max() > 4 * spans.min())


def test_the_default_view_stays_where_it_suits_and_a_given_one_is_kept():
    scene = {"points": [[-1, 0], [1, 0]], "labels": [-1, 1]}
    zoomed = {"x1": [5, 6], "x2": [5, 6], "stretch": False}
    assert (opened(scene)["view"], opened(scene | {"view": zoomed})["view"]) == (DEFAULT_VIEW, zoomed)


def test_a_data_set_named_on_top_of_a_link_gets_its_own_view():
    query = ask("links", {"scene": ask("links/open", {"query": "dataset=iris"})})["link"].partition("?")[2]
    assert ask("links/open", {"query": f"{query}&dataset=gap"})["view"] == DEFAULT_VIEW


def test_the_snapshot_of_a_link_that_was_never_zoomed_holds_every_point(client):
    scene = {"points": [[-7, 0], [7, 0]], "labels": [1, -1], "view": DEFAULT_VIEW}
    figure = client.get("/snapshot.svg?" + ask("links", {"scene": scene})["link"].partition("?")[2]).text
    across = [
        float(x) for x in re.findall(r' c?x="([-\d.]+)"', figure.split('class="points"')[1].split("</g>")[0])
    ]
    assert [110 < x < 1240 for x in across] == [True, True]


def test_a_figure_counts_the_points_at_one_position():
    points = [[0, 0]] * 3 + [[1, 1]] * 2 + [[2, 0]]
    figure = ask("export/svg", {"points": points, "labels": [1, 1, -1, -1, -1, 1]})
    stacks = re.findall(r'<text class="stack".*?>(.*?)</text>', figure, re.DOTALL)
    assert [re.sub("<.*?>", "", stack) for stack in stacks] == ["●×2 ■×1", "×2"]


def test_every_snippet_for_a_document_that_may_drop_iframes_has_a_plain_link():
    reply = ask("links", {"scene": {"points": [], "labels": []}})
    assert all(f"]({reply['link']})" in reply["snippets"][name]["code"] for name in ("quarto", "mkdocs"))
