"""An independent check of a reply. It shares no code with the app and trusts none of its numbers."""

from math import comb

import numpy as np

WIDE = np.longdouble
TOLERANCE = 1e-6
MAPS = {
    "identity": lambda u, v: (u, v),
    "squares": lambda u, v: (u * u, v * v),
    "paraboloid": lambda u, v: (u, v, u * u + v * v),
    "product": lambda u, v: (u, v, u * v),
    "quadratic": lambda u, v: (u * u, np.sqrt(WIDE(2)) * u * v, v * v),
}


def signs_of(request):
    positive = max(request["labels"])
    return np.array([1.0 if label == positive else -1.0 for label in request["labels"]])


def cost_of(request):
    if request.get("mode") == "hard":
        return np.inf
    return 1 / request["lambda"] if "lambda" in request else request.get("C", 1.0)


def weights_of(request):
    labels, by_class = request.get("labels", [1] * len(request["points"])), request.get("class_weight") or {}
    if by_class == "balanced":
        by_class = {str(each): len(labels) / (len(set(labels)) * labels.count(each)) for each in set(labels)}
    return np.array([by_class.get(str(label), 1.0) for label in labels]) * request.get("sample_weight", 1)


def typed(text, **variables):
    """Only for the tests' own formulas, which are Python but for ^."""
    functions = {
        name: getattr(np, name) for name in ("exp", "log", "sqrt", "abs", "sin", "cos", "tanh", "pi")
    }
    return eval(text.replace("^", "**"), functions | variables)


def lift(request, points):
    if "monomials" in request:
        x1, x2 = np.array(points, WIDE).T
        return np.column_stack([scale * x1**i * x2**j for (i, j), scale in request["monomials"].items()])
    if "features" in request:
        x1, x2 = np.array(points, WIDE).T
        return np.column_stack([typed(text, x1=x1, x2=x2) + 0 * x1 for text in request["features"]])
    if request.get("feature_map", "identity") == "identity":
        return np.array(points, WIDE)
    return np.column_stack(MAPS[request["feature_map"]](*np.array(points, WIDE).T))


def kernel(request, reply, left, right):
    left, right = np.array(left, WIDE), np.array(right, WIDE)
    if "kernel_formula" in request:
        names = {
            "x1": left[:, :1],
            "x2": left[:, -1:],
            "z1": right[:, 0],
            "z2": right[:, -1],
            "dot": left @ right.T,
        }
        distances = np.sqrt(((left[:, None] - right) ** 2).sum(axis=2))
        return typed(request["kernel_formula"], dist=distances, gamma=reply["gamma"], **names)
    if request["kernel"] == "poly":
        return (reply["gamma"] * (left @ right.T) + request.get("coef0", 0)) ** request.get("degree", 3)
    return np.exp(-reply["gamma"] * ((left[:, None] - right) ** 2).sum(axis=2))


def is_kernel(request):
    return request.get("kernel", "linear") != "linear" or "kernel_formula" in request


def decision(request, reply, at):
    if not is_kernel(request):
        return lift(request, at) @ np.array(reply["w"], WIDE) + reply["b"]
    beta = np.array(reply["alphas"]) * signs_of(request)
    support = np.array(request["points"])[beta != 0]
    return kernel(request, reply, at, support) @ beta[beta != 0] + reply["b"]


def squared_length(request, reply, weights):
    """‖Σ weightᵢ φ(xᵢ)‖²"""
    if is_kernel(request):
        used, weights = np.array(request["points"])[weights != 0], weights[weights != 0]
        return weights @ kernel(request, reply, used, used) @ weights
    features = lift(request, request["points"])
    if request.get("bias", True):
        features -= features.mean(axis=0)
    return ((weights @ features) ** 2).sum()


def assert_proved(request, reply):
    if scaling := reply["scaling"]:
        request = request | {
            "points": (np.array(request["points"], WIDE) - scaling["mean"]) / scaling["scale"]
        }
    if "targets" in request:
        _assert_regression(request, reply)
    elif "labels" not in request:
        _assert_one_class({"kernel": "linear" if "features" in request else "rbf"} | request, reply)
    elif reply["status"] in ("not_separable", "no_margin"):
        _assert_witness(request, reply)
    elif reply["status"] == "not_a_kernel":
        direction = np.array(reply["direction"])
        assert abs(direction.sum()) < 1e-12 or not request.get("bias", True)
        assert squared_length(request, reply, direction) < -1e-12
    else:
        assert reply["status"] == "optimal", reply["message"]
        if "nu" in request:
            request = request | {"C": reply["equivalent_C"]}
            assert (
                abs(sum(reply["alphas"]) / (request["nu"] * request["C"] * weights_of(request).sum()) - 1)
                <= TOLERANCE
            )
        try:
            _assert_optimal(request, reply)
        except AssertionError:
            if request.get("kernel") != "poly":
                raise
            _assert_optimal(*_stated_by_polynomial(request, reply))


def _stated_by_polynomial(request, reply):
    """The same problem and answer with the kernel's features written out, and w read from `polynomial`."""
    degree, gamma, coef0 = request.get("degree", 3), WIDE(reply["gamma"]), WIDE(request.get("coef0", 0))
    stated = {tuple(term["powers"]): WIDE(term["coefficient"]) for term in reply["polynomial"]}
    stated[0, 0] = stated.get((0, 0), 0) - reply["b"]
    scales = {
        (i, j): np.sqrt(comb(degree, i) * comb(degree - i, j) * gamma ** (i + j) * coef0 ** (degree - i - j))
        for i in range(degree + 1)
        for j in range(degree + 1 - i)
        if coef0 or i + j == degree
    }
    w = [stated.get(powers, 0) / scale for powers, scale in scales.items()]
    return request | {"kernel": "linear", "monomials": scales}, reply | {"w": w}


def assert_each_machine_proved(request, reply):
    """Each must hold exactly the points of its classes."""
    labels, weights = request["labels"], weights_of(request)
    for machine in reply["machines"]:
        negative, positive = machine["classes"]
        if negative is None and request.get("class_weight") == "balanced":
            weights = weights_of(request | {"labels": [label == positive for label in labels]})
        rows = [row for row, label in enumerate(labels) if negative is None or label in (negative, positive)]
        assert machine["indices"] == rows
        own = {
            "points": [request["points"][row] for row in rows],
            "labels": [labels[row] == positive for row in rows],
            "sample_weight": weights[rows],
            "class_weight": None,
        }
        assert_proved(request | own, machine)


def _assert_optimal(request, reply):
    signs, cost, alphas = signs_of(request), cost_of(request), np.array(reply["alphas"])
    margins = signs * decision(request, reply, request["points"])
    weights = weights_of(request)
    bounds = np.where(weights > 0, cost, 0) * weights
    if is_squared := request.get("loss") == "squared_hinge" and cost < np.inf:
        costs, bounds = bounds, np.where(weights > 0, np.inf, 0)
        slacks = alphas / (2 * np.where(weights > 0, costs, 1))
    else:
        slacks = np.zeros(len(alphas))
    assert alphas.min() >= 0
    assert (alphas <= bounds).all()
    if request.get("bias", True):
        assert abs(alphas @ signs) <= 1e-9 * alphas.sum()
    else:
        assert reply["b"] == 0
    assert ((margins + slacks)[alphas > 0] <= 1 + TOLERANCE).all()
    assert ((margins + slacks)[alphas < bounds] >= 1 - TOLERANCE).all()

    dual_norm = squared_length(request, reply, alphas * signs)
    norm = dual_norm if is_kernel(request) else np.dot(reply["w"], reply["w"])
    hinges = np.maximum(1 - margins, 0)
    primal = norm / 2 + (costs @ hinges**2 if is_squared else bounds @ hinges if cost < np.inf else 0)
    assert abs(primal - (alphas @ (1 - slacks / 2) - dual_norm / 2)) <= TOLERANCE * primal
    assert abs(reply["objective"] - primal) <= TOLERANCE * primal
    is_brief = request.get("brief", False)
    assert reply["support_vectors"] == (None if is_brief else np.flatnonzero(alphas).tolist())
    np.testing.assert_allclose(
        reply["decision"], (signs * margins).astype(float), rtol=1e-6, atol=6e-5 if is_brief else 1e-6
    )


def _assert_witness(request, reply):
    signs, weights = signs_of(request), np.array(reply["witness"]["weights"])
    if "nu" in request:
        assert reply["status"] == "no_margin"
        shares = weights_of(request) / weights_of(request).sum()
        assert (weights <= weights.sum() * shares / request["nu"] * (1 + 1e-12)).all()
    else:
        assert request["mode"] == "hard"
    assert weights.min() >= 0
    assert not weights[weights_of(request) == 0].any()
    groups = [signs > 0, signs < 0] if request.get("bias", True) else [signs != 0]
    np.testing.assert_allclose([weights[group].sum() for group in groups], 1, atol=1e-12)
    radius = max(abs(squared_length(request, reply, row)) for row in np.eye(len(signs))) or 1
    assert squared_length(request, reply, weights * signs) <= 1e-16 * radius


def gram_of(request, reply):
    points = request["points"]
    return (
        kernel(request, reply, points, points)
        if is_kernel(request)
        else (phi := lift(request, points)) @ phi.T
    )


def _assert_regression(request, reply):
    assert reply["status"] == "optimal", reply["message"]
    scaling = reply["target_scaling"] or {"mean": 0, "scale": 1}
    y = (np.array(request["targets"], WIDE) - scaling["mean"]) / scaling["scale"]
    beta, bounds = np.array(reply["coefficients"], WIDE), cost_of(request) * weights_of(request)
    epsilon, gram, size = (
        reply["epsilon"],
        gram_of(request, reply),
        float(np.ptp(y[bounds > 0]) or np.abs(request["targets"]).max() or 1),
    )
    if reply["w"] is None:
        scores, norm, dual_norm = gram @ beta, beta @ gram @ beta, beta @ gram @ beta
    else:
        w = np.array(reply["w"], WIDE)
        scores, norm, dual_norm = (
            lift(request, request["points"]) @ w,
            w @ w,
            squared_length(request, reply, beta),
        )
    residuals = y - scores - reply["b"]
    beyond = np.abs(residuals) - epsilon
    assert (np.abs(beta) <= bounds).all()
    assert abs(beta.sum()) <= 1e-9 * np.abs(beta).sum() if request.get("bias", True) else reply["b"] == 0
    assert ((residuals * np.sign(beta))[beta != 0] >= epsilon - TOLERANCE * size).all()
    assert (beyond[np.abs(beta) < bounds] <= TOLERANCE * size).all()
    rounding = 1e-15 * (np.abs(y) + np.abs(scores)).max()
    primal = norm / 2 + bounds @ np.maximum(beyond - rounding, 0)
    dual = (y - reply["b"]) @ beta - epsilon * np.abs(beta).sum() - dual_norm / 2
    assert abs(primal - dual) <= TOLERANCE * primal + 2 * rounding * np.abs(beta).sum()
    if "nu" in request:
        used = np.abs(beta).sum() / (request["nu"] * bounds.sum())
        assert epsilon >= 0
        assert abs(used - 1) <= TOLERANCE or (used < 1 and epsilon <= 1e-12 * size)
    else:
        assert epsilon == request.get("epsilon", 0.1)
    fitted = scaling["mean"] + scaling["scale"] * (y - residuals)
    assert (
        np.abs(reply["fitted"] - fitted).max()
        <= (1e-4 if request.get("brief") else TOLERANCE) * size * scaling["scale"]
    )


def _assert_one_class(request, reply):
    alphas, gram, weights = np.array(reply["alphas"], WIDE), gram_of(request, reply), weights_of(request)
    bounds = weights / (request.get("nu", 0.5) * weights.sum())
    assert alphas.min() >= 0
    assert (alphas <= bounds * (1 + 1e-14)).all()
    assert abs(alphas.sum() - 1) <= 1e-9
    norm, is_ball = alphas @ gram @ alphas, request.get("shape") == "ball"
    if reply["status"] == "no_margin":
        assert not is_ball
        assert norm <= 1e-16 * gram.max()
        return
    assert reply["status"] == "optimal", reply["message"]
    distances = gram.diagonal() - 2 * gram @ alphas + norm
    f = reply["radius"] ** 2 - distances if is_ball else gram @ alphas - reply["rho"]
    reach = TOLERANCE * (max(distances[weights > 0].max(), 1e-8 * gram.max()) if is_ball else norm)
    assert (f[alphas > 0] <= reach).all()
    assert (f[alphas < bounds * (1 - 1e-14)] >= -reach).all()
    assert np.abs(reply["decision"] - f).max() <= (100 if request.get("brief") else 3) * reach
    is_outlier = np.isin(np.arange(len(f)), reply["outliers"])
    assert (f[is_outlier] < 0).all()
    assert (f[~is_outlier & (weights > 0)] >= -3 * reach).all()
    assert weights[is_outlier].sum() <= request.get("nu", 0.5) * weights.sum() * (1 + 1e-12)
