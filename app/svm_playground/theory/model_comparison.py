"""Nine models to see side by side. The set is the same whichever of them is the current model."""

from dataclasses import replace
from math import log10, sqrt
from typing import Literal

from svm_playground.arrays import Floats
from svm_playground.kernels.spaces import KERNEL_PRESETS, SpaceChoice
from svm_playground.models.model import Model
from svm_playground.solver.scaling import Scaling
from svm_playground.theory.grid_search import with_values

Varied = Literal["kernel", "C", "gamma", "both"]

_COSTS = (0.001, 0.01, 0.03, 0.1, 0.3, 1.0, 10.0, 100.0, 1000.0)
_NUS = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9)
_THREE = {"C": (0.1, 1.0, 100.0), "nu": (0.1, 0.3, 0.7)}
_GAMMAS = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)


def variations(model: Model, varied: Varied, points: Floats) -> dict[str, Model]:
    """By title. The values of γ follow the data's units."""
    scaled = Scaling.fit(points).apply(points) if model.standardize else points
    power = min(max(round(log10(2 * SpaceChoice().gamma_for(scaled))), -25), 25)
    gammas = [float(f"{gamma}e{power}") for gamma in _GAMMAS]
    symbol, name, values = ("C", "C", _COSTS) if model.nu is None else ("ν", "nu", _NUS)
    if varied == "C":
        return {f"{symbol} = {value:g}": with_values(model, {name: value}) for value in values}
    if varied == "kernel":
        spaces = _spaces(model.space, gammas[4], is_plane=points.shape[1] == 2)
        return {title: replace(model, space=space) for title, space in spaces.items()}
    space = model.space if "gamma" in model.space.parameters else SpaceChoice(kernel="rbf")
    if varied == "gamma":
        return {f"γ = {gamma:g}": replace(model, space=replace(space, gamma=gamma)) for gamma in gammas}
    return {
        f"γ = {gamma:g}, {symbol} = {value:g}": with_values(
            replace(model, space=space), {"gamma": gamma, name: value}
        )
        for gamma in gammas[2:7:2]
        for value in _THREE[name]
    }


def _spaces(own: SpaceChoice, gamma: float, *, is_plane: bool) -> dict[str, SpaceChoice]:
    """The built-in feature maps need two features. Elsewhere, two more kernels take their place."""
    maps = {"(x₁², x₂²)": SpaceChoice("squares"), "(x₁, x₂, x₁x₂)": SpaceChoice("product")}
    degrees, factors = ((2, 3), (1, 10)) if is_plane else ((2, 3, 4), (0.1, 1, 10))
    # The Laplacian's γ multiplies a distance, and the others' its square.
    rate = gamma if is_plane else float(f"{sqrt(gamma):.1g}")
    spaces = {
        "Linear": SpaceChoice(),
        **(maps if is_plane else {}),
        **{
            f"Degree {degree}": SpaceChoice(kernel="poly", gamma=gamma, degree=degree, coef0=1.0)
            for degree in degrees
        },
        **{
            f"RBF, γ = {each:g}": SpaceChoice(kernel="rbf", gamma=each)
            for each in (float(f"{factor * gamma:g}") for factor in factors)
        },
        "Laplacian": SpaceChoice(gamma=rate, kernel_formula=KERNEL_PRESETS["Laplacian"]),
    }
    if own.features or own.kernel_formula not in (
        None,
        KERNEL_PRESETS["Laplacian"],
        KERNEL_PRESETS["Sigmoid"],
    ):
        return spaces | {"Your own": own}
    return spaces | {"Sigmoid": SpaceChoice(gamma=gamma, kernel_formula=KERNEL_PRESETS["Sigmoid"])}
