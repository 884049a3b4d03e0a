"""The ways in which courses write the objective. All have the same classifier, but not the same α."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from svm_playground.theory.dual.formatting import Number

Norm = Literal["half", "whole"]
Cost = Literal["C", "lambda"]


@dataclass(frozen=True)
class Convention:
    norm: Norm = field(default="half", metadata={"description": "`half` for ½‖w‖², and `whole` for ‖w‖²."})
    cost: Cost = field(
        default="C", metadata={"description": "`C` multiplies the slacks, and `lambda` the norm."}
    )

    def factor(self, cost: Number | None) -> Number:
        """The ratio of this convention's objective and α to ours. `cost` is our C; None if hard."""
        if cost is not None and self.cost == "lambda":
            return 1 / cost
        return Fraction(1 if self.norm == "half" else 2)

    def parameter(self, cost: Number) -> tuple[str, Number]:
        """The symbol and value of this convention's parameter that matches our C."""
        if self.cost == "C":
            return "C", self.factor(cost) * cost
        return "λ", self.factor(cost) / (1 if self.norm == "half" else 2)

    def objective(self, *, is_hard: bool) -> str:
        if is_hard or self.cost == "C":
            return ("½‖w‖²" if self.norm == "half" else "‖w‖²") + " + CΣξᵢ" * (not is_hard)
        return f"{'(λ/2)' if self.norm == 'half' else 'λ'}‖w‖² + Σξᵢ"


CONVENTIONS = [Convention(norm, cost) for norm in ("half", "whole") for cost in ("C", "lambda")]
