"""A batch's answers, and what the certificate says of them."""

from dataclasses import dataclass, fields, replace

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.solver.batch.matrices import AnyMatrices
from svm_playground.solver.certificate import Certificate, certify
from svm_playground.solver.dual import Dual
from svm_playground.solver.least_norm import is_tied, without_twins
from svm_playground.solver.mapped_points import LARGEST_FEATURE
from svm_playground.solver.mass import settled
from svm_playground.solver.row_cache import Product

_CERTIFICATE_FIELDS = len(fields(Certificate))


@dataclass
class Answers:
    """Each array has an entry for each problem. Unless that `is_proved`, its β is only a start."""

    beta: Floats
    is_proved: Mask
    is_unique: Mask
    """Whether β is known to be the only optimal one"""
    is_from_start: Mask
    steps: Indices
    b: Floats
    scores: Floats
    squared_norm: Floats
    certificates: Floats
    """The fields of `Certificate`"""
    w: Floats
    """It has no columns for a kernel"""
    settings: Floats
    """For a ν form: the C or the ε that it amounts to. What is proved is the answer to that problem."""

    @classmethod
    def empty(cls, beta: Floats, width: int) -> "Answers":
        problems, flags = len(beta), np.zeros((3, len(beta)), bool)
        return cls(
            beta,
            is_proved=flags[0],
            is_unique=flags[1],
            is_from_start=flags[2],
            steps=np.zeros(problems, np.intp),
            b=np.zeros(problems),
            scores=np.zeros(beta.shape),
            squared_norm=np.zeros(problems),
            certificates=np.zeros((problems, _CERTIFICATE_FIELDS)),
            w=np.zeros((problems, width)),
            settings=np.zeros(problems),
        )

    def __getitem__(self, problems: Indices | slice) -> "Answers":
        return Answers(*(array[problems] for array in vars(self).values()))

    def judge(
        self,
        chunk: Indices,
        matrices: AnyMatrices,
        dual: Dual,
        found: Floats,
        has_converged: Mask,
        *,
        checks_ties: bool,
        scores: Floats | None = None,
        times: Product | None = None,
    ) -> None:
        """Writes into these rows.

        A dual with a mass needs `scores`, which is roughly Kβ. `times` works Kβ out afresh, and sooner.
        """
        beta, sums = found, dual.equalities
        if dual.mass is not None:
            assert scores is not None
            ordinary = settled(dual, found, scores)
            dual, beta, self.settings[chunk] = ordinary.dual, ordinary.beta, ordinary.setting
            # A C-SVM's Σα is the same at every optimum, and a tube with no width need not use up its mass.
            if not (dual.is_paired and ordinary.setting.all()):
                sums = replace(dual, mass=None).equalities
        evaluation = matrices.evaluate(beta, None if times is None else times(beta))
        b = dual.best_bias(beta, evaluation.scores)
        certificate = certify(dual, beta, b, evaluation)
        is_proved = certificate.holds & (evaluation.norm_is_resolved | (not dual.has_margin)) & has_converged
        is_proved &= matrices.largest <= LARGEST_FEATURE**2  # The careful solver refuses these.
        if not is_proved.all():
            # Pivoting on a badly scaled problem can end anywhere.
            is_better = np.isfinite(certificate.worst) if dual.totals.any() else certificate.dual > 0
            beta = np.where(is_proved[:, None], beta, np.where(is_better[:, None], found, self.beta[chunk]))
        self.beta[chunk] = beta
        self.is_proved[chunk], self.b[chunk], self.scores[chunk] = is_proved, b, evaluation.scores
        self.squared_norm[chunk] = evaluation.squared_norm
        self.certificates[chunk] = np.transpose(list(vars(certificate).values()))
        if evaluation.w is not None:
            self.w[chunk] = evaluation.w
        if dual.ridge is not None:
            self.is_unique[chunk] = is_proved
        elif checks_ties:
            tied = without_twins(dual, is_tied(dual, evaluation, b, certificate.kkt)) & is_proved[:, None]
            self.is_unique[chunk] = is_proved & matrices.are_independent(tied, sums)
