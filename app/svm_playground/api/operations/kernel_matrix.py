"""The kernel's matrix, its eigenvalues, and one point's similarity over a grid."""

from typing import ClassVar

import numpy as np
from pydantic import Field

from svm_playground.errors import InputError
from svm_playground.schema.fields import ManyLabels, StrictModel, as_array
from svm_playground.schema.replies import Json, as_grid
from svm_playground.schema.requests import PlaneView, SampleFields, SpaceFields, Targets, as_targets
from svm_playground.solver.protocols import grid_nodes
from svm_playground.theory.evaluation import Sample
from svm_playground.theory.kernel_matrix import MOST_SHOWN, gram, shown_points, spectrum

_RESOLUTION = 64
_MOST_FEATURES = 500


class MatrixRequest(SpaceFields, SampleFields):
    remedies: ClassVar[dict[str, str]] = dict.fromkeys(
        ("C", "mode"), "Leave it out, since nothing is fitted."
    )

    labels: ManyLabels | None = Field(None, description="One a point. They only order the rows.")  # type: ignore[assignment]
    targets: Targets | None = Field(
        None, description="In place of `labels`. With neither, the rows are in order of the first feature."
    )
    similar_to: int | None = Field(None, strict=True, ge=0, description="A point's index. It needs a `view`.")
    view: PlaneView | None = Field(None, description="The rectangle over which `similarity` is given.")

    def sample(self) -> Sample:
        """Its labels are what the rows are sorted by."""
        if self.targets is None:
            return super().sample() if self.labels else self.sample_with(as_array(self.points)[:, 0])
        if self.labels:
            raise InputError(
                "targets", "cannot be given along with labels. Leave one of them out.", "conflict"
            )
        return self.sample_with(as_targets(self.targets, self.points))


class MatrixReply(StrictModel):
    indices: list[int] = Field(description=f"The point of each row. Of many, an even {MOST_SHOWN}.")
    matrix: list[list[float]] = Field(
        description="K(xᵢ, xⱼ), with rows and columns in the order of `indices`."
    )
    eigenvalues: list[float] = Field(
        description="Of `matrix`, from the greatest. Rounding error is given as 0."
    )
    features: list[list[float]] | None = Field(
        description=f"φ of each row's point, if the space has a list of at most {_MOST_FEATURES}."
    )
    similarity: list[list[float | None]] | None = Field(
        description="K between `similar_to` and an even grid over the view, in rows from the lowest x₂."
    )


def kernel_matrix(request: MatrixRequest) -> Json:
    """The kernel matrix

    With a feature map, K(x, z) is φ(x)·φ(z). Points of weight 0 are left out.
    """
    model, index = request.model_at(1.0), request.similar_to
    prepared = request.sample().prepared(model)
    mapped = prepared.mapped
    if index is not None and (index >= len(mapped.points) or not request.view):
        raise InputError(
            "similar_to", "needs a view, and the index of one of the points. Count from 0.", "conflict"
        )
    shown, similarity = shown_points(prepared, index), None
    is_listed = not mapped.kernel and mapped.lifted.shape[1] <= _MOST_FEATURES
    features = mapped.lifted[shown].astype(float) if is_listed else None
    matrix = gram(prepared, model.space, mapped.points[shown], mapped.points[shown])
    if request.view and index is not None:
        view, point = request.view.as_view(), mapped.points[[index]]
        positions = np.split(grid_nodes(*view.axes(_RESOLUTION)), _RESOLUTION if view.plane else 1)
        rows = (prepared.scaling.apply(view.plane.at(each) if view.plane else each) for each in positions)
        values = np.hstack([gram(prepared, model.space, point, nodes) for nodes in rows])
        similarity = as_grid(values.reshape(_RESOLUTION, -1))
    return {
        "indices": shown,
        "matrix": np.ascontiguousarray(matrix),
        "eigenvalues": spectrum(matrix, is_definite=not mapped.kernel or mapped.kernel.is_definite),
        "features": None if features is None else np.ascontiguousarray(features),
        "similarity": similarity,
    }
