"""Any input gives a result or a clear error, quickly; a faulty table never gives another game."""

import random
import re
import time
from pathlib import Path

import pytest

from tsetlin_widgets.reading import MAX_BYTES, preview

SAMPLES = [path.read_bytes() for path in sorted(Path(__file__).parents[1].glob("data/tables/*.*"))]
SAMPLES += [
    b'NFG 1 R "" { "A" "B" } { 2 1 } 1 0 0 1',
    b'NFG 1 R "" { "A" "B" } { { "u" "d" } { "l" } } "" { { "" 1, -1 } } 1 0',
    rb"\begin{pmatrix} 1 & \frac{1}{2} \\ 0 & 1 \end{pmatrix}",
    b"array([(1, 0, 1), (0, 1, 0)], dtype=float32)",
    b"    L  R  min\nU   1  0  0\nD   0  1  0\nmax 1  1",
]
PIECES = [*",;\t| \n\r\"'()[]#%/.-−=\\e01:x²٣\0", "sep=", "1e999", "nan", "(1, 2)", "\n\n", "  "]
PIECES += ["{", "}", "½", "Total"]


def result_or_clear_error(content, **options):
    seen = preview(content, **options)
    assert (seen.game is None) != (seen.problem is None)
    assert len(set(map(len, seen.entries))) <= 1
    if seen.problem:
        assert re.fullmatch(r"[A-Z].{20,400}\.", seen.problem.cause, re.S), content[:200]
        assert not re.search(r"(header|index|totals|rescale|cells|encoding)=", seen.problem.cause)
    return seen.game


def some_choices(rng):
    return {name: rng.choice([None, None, True, False]) for name in ("header", "index", "totals")}


def test_mutated_samples():
    rng = random.Random(1)
    for _ in range(1500):
        content = bytearray(rng.choice(SAMPLES))
        for _ in range(rng.randint(1, 5)):
            start = rng.randrange(len(content) + 1)
            piece = rng.choice([rng.choice(PIECES).encode(), rng.randbytes(1), b""])
            content[start : start + rng.randrange(4)] = piece
        result_or_clear_error(bytes(content), rescale=rng.random() < 0.5, **some_choices(rng))


def test_random_text():
    rng = random.Random(2)
    for _ in range(5000):
        text = "".join(rng.choices(PIECES + ["0", "1", ",", "\n"] * 4, k=rng.randrange(25)))
        result_or_clear_error(text, cells=rng.choice(["payoff", "win"]), **some_choices(rng))


def test_random_cells_under_every_choice():
    rng = random.Random(4)
    words = ["", "", "0", "1", "2", "-1", ".5", "a", "Total", "A\\B", "x y", "(1, 2)", "nan", "5%"]
    for _ in range(4000):
        separator, width = rng.choice([",", ";", "|", " ", "  "]), rng.randint(1, 4)
        lengths = rng.choices([width] * 4 + [0, width - 1, width + 1], k=rng.randint(1, 5))
        text = "\n".join(separator.join(rng.choices(words, k=length)) for length in lengths)
        totals = rng.choice([None, True, False, "row", "column", "both"])
        result_or_clear_error(text, rescale=True, **some_choices(rng) | {"totals": totals})


def test_clean_tables_read_and_faulty_ones_do_not():
    rng = random.Random(3)
    for _ in range(1500):
        height, width, separator = rng.randint(2, 4), rng.randint(2, 4), rng.choice(",;\t| ")
        payoff = [[rng.randint(-99, 99) / 100 for _ in range(width)] for _ in range(height)]
        mark = "." if separator == "," else rng.choice(".,")
        rows = [[f"{value:.3f}".replace(".", mark) for value in row] for row in payoff]
        has_header, has_side = rng.random() < 0.5, rng.random() < 0.5
        is_faulty = rng.random() < 0.5
        if is_faulty:
            rng.choice(rows)[rng.randrange(width)] = rng.choice(["", "x", "NaN", "0.2.1", "?"])
        if has_side:
            rows = [[name, *row] for name, row in zip("abcd", rows, strict=False)]
        if has_header:
            rows.insert(0, [""] * has_side + list("ABCD"[:width]))
        title, note = rng.choice(["", "Game 7:\n", "\n"]), rng.choice(["", "\nSee the notes."])
        text = title + "\n".join(map(separator.join, rows)) + note
        game = result_or_clear_error(text)
        if not game:
            game = result_or_clear_error(text, header=has_header, index=has_side, totals=False)
        assert (game and game.payoff.tolist()) == (None if is_faulty else payoff), text


@pytest.mark.parametrize(
    "unit",
    [
        "1",
        " ",
        ",",
        "\n",
        "1,",
        "1 ",
        "a ",
        '"',
        "[",
        "[1]",
        "(1,",
        "-",
        "#",
        "\t",
        "a,1\n",
        "(",
        "(1, ",
        "{",
        "]",
        "\\begin{",
        "\\begin{array}{",
        "a 1  ",
        ":-",
        "1 *",
        "[ ",
    ],
)
def test_long_repetitions_end_quickly(unit):
    start = time.process_time()
    result_or_clear_error(unit * (MAX_BYTES // len(unit) - 4) + "x,1")
    result_or_clear_error(unit * (90_000 // len(unit)) + "1,1")
    assert time.process_time() - start < 5
