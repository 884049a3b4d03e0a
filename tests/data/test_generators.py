import numpy as np
import pytest
from sklearn import datasets

from svm_playground.data.generators import GENERATORS
from svm_playground.data.real_sets import REAL_SETS
from tests.support.solving import proved

FIRST_POINTS = {
    "needles": [-0.2169, -0.8217],
    "gap": [-0.2169, -0.8217],
    "overlap": [0.0431, -0.7808],
    "circle": [1.3305, -0.9515],
    "xor": [1.178, -0.2965],
    "moons": [0.9933, -0.7444],
    "spirals": [-0.5376, -1.3103],
    "outlier": [-0.2169, -0.8217],
    "off_centre": [1.5713, -0.0054],
    "checkerboard": [1.5779, -1.1143],
    "blobs": [1.0969, -0.4484],
    "bands": [0.03, 0.2073],
    "rings": [0.065, 0.8211],
}
WITH_CLASSES = [name for name, generator in GENERATORS.items() if generator.task == "classify"]
every_set = pytest.mark.parametrize("name", GENERATORS)


@pytest.fixture
def generate(client):
    return lambda name, **fields: client.post("/api/v1/generate", json={"name": name} | fields).json()


@pytest.mark.parametrize("name", WITH_CLASSES)
def test_a_set_has_its_size_and_balance_and_stays_in_its_domain(generate, name):
    drawn = generate(name, size=500, balance=0.2, noise=2)
    sizes = [drawn["labels"].count(label) for label in (-1, 1, 2)]
    assert sizes == ([400, 100, 0] if GENERATORS[name].class_count == 2 else [166, 167, 167])
    assert len(drawn["points"]) == 500
    assert drawn["domain"] == {"x1": [-2, 2], "x2": [-2, 2]}
    assert np.abs(drawn["points"]).max() <= 2


@every_set
def test_a_seed_repeats_and_test_points_are_new(generate, name):
    def places(**fields):
        return set(map(tuple, generate(name, **fields)["points"][1:]))

    assert places(seed=3) == places(seed=3)
    assert not places(seed=3) & (places(seed=4) | places(seed=3, test=True))


def test_the_points_of_a_seed_never_change(generate):
    """Stored scenes and links name a seed, so these values are a promise."""
    assert {
        name: generate(name, size=2, noise=0.1, seed=7)["points"][1][:2] for name in WITH_CLASSES
    } == FIRST_POINTS


def test_the_default_sizes_and_noise_never_change():
    """A typed link relies on them."""
    defaults = [(generator.size, generator.noise) for generator in GENERATORS.values()][:9]
    assert defaults == [
        (40, 0),
        (60, 0.1),
        (60, 0.04),
        (60, 0),
        (80, 0.15),
        (160, 0.05),
        (40, 0),
        (60, 0.03),
        (240, 0),
    ]


def test_each_class_keeps_a_point(generate):
    assert generate("gap", size=5, balance=0)["labels"] == [1, -1, -1, -1, -1]


@pytest.mark.parametrize(
    ("name", "fails", "works"),
    [
        ("circle", "identity", "squares"),
        ("off_centre", "squares", "paraboloid"),
        ("xor", "paraboloid", "product"),
    ],
)
def test_a_set_needs_the_map_that_it_is_there_to_teach(generate, name, fails, works):
    scene = {key: generate(name)[key] for key in ("points", "labels")} | {"mode": "hard"}
    assert [proved(scene | {"feature_map": space})["status"] for space in (fails, works)] == [
        "not_separable",
        "optimal",
    ]


def test_the_outlier_squeezes_the_gap_and_the_blobs_overlap(generate):
    gap, outlier, overlap = (
        proved({key: generate(name)[key] for key in ("points", "labels")} | {"mode": "hard"})
        for name in ("gap", "outlier", "overlap")
    )
    assert outlier["margin"] < gap["margin"] / 2
    assert overlap["status"] == "not_separable"


def test_the_real_sets_open_with_their_credit(client):
    counts = {}
    for entry in client.get("/api/v1/datasets").json():
        if entry["kind"] == "real":
            file = client.get(f"/api/v1/datasets/{entry['name']}.csv").content
            imported = client.post("/api/v1/import", params=entry["choice"], content=file).json()
            linked = client.post("/api/v1/links/open", json={"query": f"dataset={entry['name']}"}).json()
            assert all(imported.get(part) == linked.get(part) for part in ("points", "labels", "targets"))
            assert (len(linked["points"][0]), bool(entry["credit"])) == (entry["feature_count"], True)
            counts[entry["name"]] = len(linked["points"])
    assert counts == {"penguins": 219, "iris": 100, "penguins3": 342, "iris3": 150} | {
        "breast_cancer": 569,
        "digits38": 357,
        "digits": 1797,
        "wine": 178,
        "iris_all": 150,
        "penguins_all": 342,
        "penguin_mass": 342,
        "diabetes": 442,
    }


@pytest.mark.parametrize("name", ["wine", "breast_cancer", "digits"])
def test_a_real_set_has_the_numbers_and_classes_of_its_source(name):
    sample, source = REAL_SETS[name].sample(), getattr(datasets, f"load_{name}")()
    assert sample["points"] == source.data.tolist()
    # There, malignant is class 0.
    order = [1, -1] if name == "breast_cancer" else [-1, *range(1, 10)]
    assert sample["labels"] == [order[index] for index in source.target]


def test_the_diabetes_set_has_the_numbers_of_its_source():
    sample, source = REAL_SETS["diabetes"].sample(), datasets.load_diabetes(scaled=False)
    assert (sample["points"], sample["targets"]) == (source.data.tolist(), source.target.tolist())


def test_a_regression_set_has_its_noise_on_the_target_alone(generate):
    clean, noisy = (generate("line", size=2000, noise=noise) for noise in (0, 0.1))
    assert clean["points"] == noisy["points"]
    assert np.polyfit(np.ravel(clean["points"]), clean["targets"], 1) == pytest.approx([0.6, 0.2], abs=1e-4)
    assert np.std(np.subtract(noisy["targets"], clean["targets"])) == pytest.approx(0.1, rel=0.05)
    assert (set(clean), set(generate("cloud"))) == ({"points", "targets", "domain"}, {"points", "domain"})


def test_more_noisy_features_or_points_leave_the_others_as_they_are(generate):
    few, many = (
        np.array(generate("needles", size=size, noisy_features=count)["points"])
        for size, count in ((10, 70), (400, 150))
    )
    assert (few.shape, many.shape) == ((10, 72), (400, 152))
    assert (few[:5] == many[:5, :72]).all()
    gaps = np.abs(many[:200].mean(axis=0) - many[200:].mean(axis=0))
    assert gaps[2:].max() < 0.35 < 1 < gaps[:2].min()
