"""A random game, saved in each accepted form, reads back the same or is refused."""

import io
import json
import random

import numpy as np
import pandas as pd
import pytest

import tsetlin_widgets as tw
from tsetlin_widgets.reading import preview

GAMES = 40
NUMBERS = [
    lambda rng: rng.randint(-1, 1),
    lambda rng: rng.randint(-5, 9),
    lambda rng: rng.randint(0, 8) / 8,
    lambda rng: rng.randint(-100, 100) / 100,
]
WORDS = [["Up", "Down", "Stay", "Wait"], ["Bet 10", "Bet 20", "Bet 50", "Bet 99"], list("абвг")]


def labels(rng, count):
    """Words, the numbers of pandas or of a textbook, or prices."""
    return rng.choice([*WORDS, range(4), range(1, 5), [10, 20, 50, 100]])[:count]


def lines(frame, cell, row, between):
    return between.join(row.format(cell.join(map(str, own))) for own in frame.to_numpy().tolist())


def xlsx(frame, **options):
    frame.to_excel(file := io.BytesIO(), **options)
    return file.getvalue()


def savetxt(frame):
    np.savetxt(file := io.BytesIO(), frame.to_numpy(), header="payoffs")
    return file.getvalue()


def markdown(frame, header, index):
    top, *rest = (
        f"|{row}|" for row in frame.to_csv(sep="|", header=header, index=index).splitlines()
    )
    return "\n".join([top, "|:-:" * (top.count("|") - 1) + "|", *rest])


def latex(frame, header, index):
    body = frame.to_csv(sep="&", header=header, index=index).replace("\n", " \\\\\n")
    return "\\begin{tabular}{ccccc}\n" + body + "\\end{tabular}"


# These may have a header and row labels.
SHEETS = {
    "csv": lambda frame, **edges: frame.to_csv(**edges).encode(),
    "named corner": lambda frame, **edges: frame.to_csv(index_label="Choice", **edges),
    "tsv": lambda frame, **edges: frame.to_csv(sep="\t", **edges).encode("utf-16"),
    "decimal commas": lambda frame, **edges: frame.to_csv(sep=";", decimal=",", **edges),
    "title and note": lambda frame, **edges: f"Game 3\n\n{frame.to_csv(**edges)}Source: us, 1963",
    "printed": lambda frame, **edges: frame.to_string(**edges),
    "markdown": markdown,
    "latex": latex,
    "xlsx": xlsx,
}
MATRICES = {
    "json": lambda frame: json.dumps(frame.to_numpy().tolist(), indent=1),
    "tuples": lambda frame: repr(list(map(tuple, frame.to_numpy().tolist()))),
    "numpy repr": lambda frame: repr(frame.to_numpy(dtype=np.float32)),
    "numpy str": lambda frame: str(frame.to_numpy()),
    "savetxt": savetxt,
    "matlab": lambda frame: f"A = [{lines(frame, ' ', '{}', '; ')}];",
    "mathematica": lambda frame: "{" + lines(frame, ", ", "{{{}}}", ", ") + "}",
    "pmatrix": lambda frame: (
        "\\begin{pmatrix}" + lines(frame, " & ", "{}", "\\\\") + "\\end{pmatrix}"
    ),
}


def random_frame(rng, number):
    height, width = rng.randint(2, 4), rng.randint(2, 4)
    cells = [[number(rng) for _ in range(width)] for _ in range(height)]
    return pd.DataFrame(cells, labels(rng, height), labels(rng, width))


def reads_back(content, expected, **edges):
    """Whether it reads unaided. It never gives another game, and the answers settle a question."""
    seen = preview(content, rescale=True)
    told = preview(content, rescale=True, totals=False, **edges)
    for own in (seen, told):
        assert own.problem or own.game.payoff.tolist() == expected.payoff.tolist(), (content, own)
    assert told.game or told.problem.choice is None, (content, told)
    if seen.game:
        # A page sends back the boxes as it showed them.
        ticked = preview(content, rescale=True, header=seen.header, index=seen.index)
        assert ticked == seen, content
    return bool(seen.game), bool(told.game)


def assert_most_read(results):
    unaided, told = np.mean(results, axis=0)
    assert unaided > 0.25 and told > 0.6, (unaided, told)


@pytest.mark.parametrize("form", SHEETS)
@pytest.mark.parametrize("has_pairs", [False, True])
def test_sheets(form, has_pairs):
    rng, results = random.Random(form), []
    for _ in range(GAMES):
        number = rng.choice(NUMBERS)
        frame = random_frame(rng, number)
        expected = tw.zero_sum(payoff=frame.to_numpy(), rescale=True)
        if has_pairs:
            first, second = frame.to_numpy(), frame.map(lambda _, n=number: n(rng)).to_numpy()
            if (first != -second).any():
                expected = tw.game(payoff=[first, second], rescale=True)
            cells = np.vectorize("({}, {})".format)(first, second)
            frame = pd.DataFrame(cells, frame.index, frame.columns)
        edges = {"header": rng.random() < 0.7, "index": rng.random() < 0.7}
        results.append(reads_back(SHEETS[form](frame, **edges), expected, **edges))
    assert_most_read(results)


@pytest.mark.parametrize("form", MATRICES)
def test_matrices(form):
    rng, results = random.Random(form), []
    for _ in range(GAMES):
        frame = random_frame(rng, rng.choice(NUMBERS))
        expected = tw.zero_sum(payoff=frame.to_numpy(), rescale=True)
        results.append(reads_back(MATRICES[form](frame), expected, header=False, index=False))
    assert_most_read(results)


def test_gambit():
    rng = np.random.default_rng(1)
    for _ in range(GAMES):
        height, width = rng.integers(1, 5, 2)
        payoff = rng.integers(1, 9, (2, height, width))
        cells = [
            f"{payoff[0, i, j]} {payoff[1, i, j]}" for j in range(width) for i in range(height)
        ]
        outcomes = sorted(set(cells))
        listed = " ".join(f'{{ "" {cell} }}' for cell in outcomes)
        chosen = " ".join(str(outcomes.index(cell) + 1) for cell in cells)
        for body in (" ".join(cells), f"{{ {listed} }} {chosen}"):
            text = f'NFG 1 R "" {{ "A" "B" }} {{ {height} {width} }}\n{body}'
            assert reads_back(text, tw.game(payoff=payoff, rescale=True)) == (True, True)
