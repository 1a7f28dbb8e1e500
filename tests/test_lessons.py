"""The lessons: how they are stored, that they run, and how they export."""

import re
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter

ROOT = Path(__file__).parents[1]
INDEX, *LESSONS = sorted((ROOT / "notebooks").glob("[0-9][0-9]-*.ipynb"))

# What must hold at the end of a lesson: published results, and figures in its text.
FIGURES = {
    "02": """
found = [tw.least_depth(exercise(c), share=0.95).depth for c in usual]
assert found == [2, 2, 3, 5, 9, None]
""",
    "05": """
assert len(table) == 36 and (table["depth"] == table["published depth"]).all()
assert ((table["W"] - table["published W"]).abs() > 0.0025).sum() == 2
""",
    "06": """
assert len(table) == 14 and ((table["payoff"] - table["published"]).abs() < 0.01).all()
assert round(five.votes()[3], 2) == 0.92 and [round(yes[n], 2) for n in (10, 30)] == [0.5, 0.32]
""",
    "08": """
assert tsetlin.distinguish(krinsky).word == [WIN, LOSS, LOSS] and fussy.minimal().states == 4
assert [own.event(1).recurs([WIN, LOSS, LOSS]) for own in (tsetlin, krinsky)] == [True, False]
assert [run(remainders, term) for term in (two, four, six)] == [2, 1, 0]
""",
    "09": """
assert (regrets.argmin(axis=0) + 1).tolist() == [3, 7, 10, 14]
assert race.table().regret.round().tolist() == [204, 62, 10]
""",
    "10": """
held = tw.Clause(pairs, either, depth=3, s=3).rules()
assert round(held["wet AND NOT cold"], 3) == round(held["NOT wet AND cold"], 3) == 0.465
""",
}


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, nbformat.NO_CONVERT)


def prose(path):
    return "\n\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")


def links(path):
    return re.findall(r"\]\((\S+\.ipynb)\)", prose(path))


def answers(path):
    # Markdown inside HTML is rendered only between blank lines.
    folded = r"<details>\n<summary>Answer</summary>\n\n(.+?)\n\n</details>"
    return re.findall(folded, prose(path), re.DOTALL)


def explorers(notebook):
    code = (cell for cell in notebook.cells if cell.cell_type == "code")
    return [cell for cell in code if "tw.explore(" in cell.source]


def test_the_index_links_every_lesson_in_order():
    assert INDEX.name == "00-index.ipynb"
    assert LESSONS
    assert links(INDEX) == [lesson.name for lesson in LESSONS]


def test_each_lesson_links_the_next_and_the_index():
    for lesson, following in pairwise(LESSONS):
        assert links(lesson) == [following.name, INDEX.name]
    assert links(LESSONS[-1]) == [INDEX.name]


@each([INDEX, *LESSONS])
def test_it_is_stored_without_outputs(path):
    notebook = read(path)
    nbformat.validate(notebook)
    assert (notebook.nbformat, notebook.nbformat_minor) == (4, 5)
    assert notebook.metadata.kernelspec.name == "python3"
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        assert not cell.get("outputs")
        assert cell.get("execution_count") is None


@each(LESSONS)
def test_it_has_a_question_an_explorer_and_folded_answers(path):
    assert re.match(r"# .+\n\n\*\*.+\?\*\*\n", prose(path))
    assert explorers(read(path))
    exercises = re.findall(r"^\*\*\d\.\*\* ", prose(path), re.MULTILINE)
    assert 2 <= len(exercises) == len(answers(path)) <= 4


@each(LESSONS)
def test_its_text_counts_from_one(path):
    text = re.sub(r"```.+?```", "", prose(path), flags=re.DOTALL)
    assert not re.findall(r"\b(?:action|player|state|row|column)s? 0\b(?!\.\d)", text, re.I)


@each(LESSONS)
def test_it_runs_with_its_answers_and_exports_its_explorers_as_pictures(path, tmp_path):
    """One test, so that a notebook is executed once however the tests are shared out."""
    notebook = read(path)
    solutions = re.findall(r"```python\n(.+?)```", "".join(answers(path)), re.DOTALL)
    checks = FIGURES.get(path.name[:2], "")
    notebook.cells += map(nbformat.v4.new_code_cell, [checks, *solutions])
    # JupyterLab saves no widget state by default.
    NotebookClient(notebook, timeout=300, store_widget_state=False).execute(cwd=tmp_path)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]

    notebook.cells = explorers(notebook)
    page, _ = HTMLExporter(template_name="basic").from_notebook_node(notebook)
    assert len(re.findall(r'<img [^>]*src="data:image/png;base64,', page)) == len(notebook.cells)
