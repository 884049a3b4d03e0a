"""Right answers, from the solver rather than from the code that sets the problems."""

from fractions import Fraction

from tests.support.solving import ask


def spelt(number):
    return str(Fraction(number).limit_denominator(1000))


def right_answer(exercise, factor=1):
    """For the parts that `exercise`, a reply of /problems, asks for."""
    problem = exercise["problem"]
    if "targets" in problem:
        return right_tube(problem, factor)
    solved, weights = ask("solve", problem), problem.get("sample_weight", [1] * 7)
    answer = {
        "w": list(map(spelt, solved["w"] or [])),
        "b": spelt(solved["b"]),
        "margin": f"{solved['margin']:.3g}",
        "objective": spelt(factor * solved["objective"]),
        "alphas": [spelt(factor * alpha) for alpha in solved["alphas"]],
        "slacks": list(map(spelt, solved["slacks"])),
        "roles": solved["roles"],
        "support_vectors": solved["support_vectors"],
        "removable": [at for at, alpha in enumerate(solved["alphas"]) if weights[at] and not alpha],
    }
    return {part["name"]: answer[part["name"]] for part in exercise["parts"]}


def right_tube(problem, factor=1):
    solved = ask("regress", problem)
    return {
        "slacks": list(map(spelt, solved["slacks"])),
        "roles": solved["roles"],
        "coefficients": [spelt(factor * beta) for beta in solved["coefficients"]],
        "objective": spelt(factor * solved["objective"]),
    }


def exercise_for(kind, student, key):
    return ask("problems", {"kind": kind, "student": student, "assignment": key})


def fill_in(page, exercise):
    """Gives the right answers in the page."""
    titles = {part["name"]: part["title"] for part in exercise["parts"]}
    for name, value in right_answer(exercise).items():
        if isinstance(value, str):
            page.get_by_label(titles[name], exact=True).fill(value)
        for index, entry in enumerate([] if isinstance(value, str) else value):
            if name == "w":
                page.get_by_label(f"w{'₁₂'[index]}").fill(entry)
            elif isinstance(entry, int):
                page.get_by_label(f"{titles[name]}, point {entry + 1}").check()
            elif entry != "0":
                cell = page.get_by_label(f"{titles[name]}, point {index + 1}")
                cell.select_option(entry) if name == "roles" else cell.fill(entry)
