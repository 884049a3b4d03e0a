"""The interior-point method for quadratic programs: cvxopt's, or ours where cvxopt is not installed."""

try:
    from svm_playground.backends.cvxopt_qp import minimise
except ImportError:
    from svm_playground.backends.portable.quadratic import minimise

__all__ = ["minimise"]
