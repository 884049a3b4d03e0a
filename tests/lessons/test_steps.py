"""A step's solution, its change of scene and its hints."""

import pytest

from svm_playground.course.lessons.lesson import read_lesson

TASK = 'task = "t"\ndone_when = ["margin > 1"]'


def lesson(first, *later):
    first = f'title = "t"\nscene = "dataset=gap&size=10&C=3&panel=test"\n{first}'
    return read_lesson("t", "".join(f"+++\n{TASK}\n{settings}\n+++\nText.\n" for settings in (first, *later)))


def test_a_solution_names_only_what_differs():
    read = lesson('solution = { model = { kernel = "poly" }, recipe = { size = 30 } }')
    model = read.solution.model
    assert (model.space, model.kernel, model.cost, read.solution.panel) == ("kernel", "poly", 3, "test")
    assert (len(read.scene.points), len(read.solution.points), read.solution.lesson) == (10, 30, "t")


def test_a_change_starts_from_the_solution_before_it():
    read = lesson(
        'solution = { model = { kernel_formula = "dot^2" } }',
        'change = { panel = "", points = [[0, 0], [1, 1]], labels = [-1, 1] }',
        'change = { model = { kernel = "rbf" } }',
    )
    second, third = (step.scene for step in read.later_steps)
    assert (second.model.kernel_formula, second.panel, second.recipe) == ("dot^2", None, None)
    assert (third.model.kernel_formula, len(third.points), third.lesson_step) == (None, 2, 2)


def test_hints_and_choices_keep_their_own_texts():
    settings = 'choices = ["*a*", "b"]\nanswer = "b"\nhints = [{ when = ["points > 3"], text = "*c*" }]'
    read = read_lesson("t", f'+++\ntitle = "t"\nscene = "dataset=gap"\ntask = "t"\n{settings}\n+++\nText.')
    assert (read.hints[0].text, read.question.choices) == ("<em>c</em>", ["<em>a</em>", "b"])


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (["solution = { model = { gama = 1 } }"], "solution: model.gama: .*gamma"),
        (["solution = { points = [[0, 0]] }"], "solution: .*as many labels"),
        (["solution = { model = 3 }"], "solution: model"),
        (["change = {}"], "change: a step that has a scene"),
        (['hints = [{ when = ["margn > 1"], text = "t" }]'], "hints: margn is not a known fact"),
        (['hints = [{ when = ["margin > 1"], text = "t", txet = "t" }]'], 'txet: .*mean "text"'),
        (["", "change = { panel = 'tset' }"], "change: panel"),
    ],
)
def test_a_fault_is_named(settings, words):
    with pytest.raises(ValueError, match=words):
        lesson(*settings)
