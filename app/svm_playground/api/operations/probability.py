"""What `probability` adds to the replies of `/solve` and `/multiclass`."""

from svm_playground.deadline import Deadline
from svm_playground.models.fitted import Fitted
from svm_playground.models.probabilities import Sigmoids
from svm_playground.schema.replies import CalibrationReply, Json, null_reply, trials_status
from svm_playground.schema.requests import ProbabilityFields
from svm_playground.theory.calibration import calibrate, require_enough_points
from svm_playground.theory.evaluation import NoAnswerError, Sample


def calibrated(
    request: ProbabilityFields, fitted: Fitted, deadline: Deadline
) -> tuple[Json, Sigmoids | None]:
    """The reply's `calibration`, and its sigmoids if the folds have an answer."""
    prepared = fitted.prepared
    require_enough_points(
        sample := Sample(prepared.mapped.given_points, prepared.labels, prepared.sample_weights)
    )
    try:
        (found,) = calibrate(prepared.model, [sample], request.seed, deadline)
    except NoAnswerError as error:
        return null_reply(CalibrationReply) | {"status": error.status, "message": error.message}, None
    lines = zip(found.sigmoids.slopes.tolist(), found.sigmoids.offsets.tolist(), strict=True)
    return trials_status(is_proved=found.is_proved) | {
        "sigmoids": [{"A": slope, "B": offset} for slope, offset in lines],
        "held_out": {
            "indices": found.indices.copy(),
            "folds": found.folds.copy(),
            "decision": found.decisions,
        },
    }, found.sigmoids
