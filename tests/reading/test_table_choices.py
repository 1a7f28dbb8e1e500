"""Edges that could be labels, counts or totals: the question, its answers and the preview."""

import pytest

from tsetlin_widgets.reading import NeedsRescale, parse_game, preview, read_game


def entries(text, **choices):
    seen = preview(text.replace(" / ", "\n"), rescale=True, **choices)
    assert seen.game, seen.problem
    return " / ".join(map(" ".join, seen.entries))


@pytest.mark.parametrize(
    ("text", "choice", "without", "within"),
    [
        (
            "Strategy,B1,B2,B3 / 1,4,-2,1 / 2,-1,3,0",
            "index",
            "4 -2 1 / -1 3 0",
            "1 4 -2 1 / 2 -1 3 0",
        ),
        ("Price,Low,High / 10,3,-2 / 20,-1,4", "index", "3 -2 / -1 4", "10 3 -2 / 20 -1 4"),
        ("Strategy,L,R / 7,3,-2 / 2,-1,4", "index", "3 -2 / -1 4", "7 3 -2 / 2 -1 4"),
        ("0,1,-1 / 1,-1,1", "index", "1 -1 / -1 1", "0 1 -1 / 1 -1 1"),
        ("Zero sum / 0 1 -1 / 1 0 1", "index", "1 -1 / 0 1", "0 1 -1 / 1 0 1"),
        (
            "Discount,0%,10% / Low,.2,-.3 / High,-.3,.4",
            "header",
            ".2 -.3 / -.3 .4",
            "0% 10% / .2 -.3 / -.3 .4",
        ),
        (
            "Price,.1,.2 / Low,.2,-.3 / High,-.3,.4",
            "header",
            ".2 -.3 / -.3 .4",
            ".1 .2 / .2 -.3 / -.3 .4",
        ),
        ("0,1 / 1,-1 / -1,1", "header", "1 -1 / -1 1", "0 1 / 1 -1 / -1 1"),
        ("10,20 / 3,-2 / -1,4", "header", "3 -2 / -1 4", "10 20 / 3 -2 / -1 4"),
        ("2 2 / 3 0 / 5 1", "header", "3 0 / 5 1", "2 2 / 3 0 / 5 1"),
        (",L,R,min / U,1,2,1 / D,4,3,3", "totals", "1 2 / 4 3", "1 2 1 / 4 3 3"),
        (",L,R,Mean / U,1,0,0.5 / D,0,2,1", "totals", "1 0 / 0 2", "1 0 0.5 / 0 2 1"),
        (",L,R,min,max / U,1,2,1,2 / D,4,3,3,4", "totals", "1 2 / 4 3", "1 2 1 2 / 4 3 3 4"),
        (",L,R / U,1,2 / D,4,3 / Yhteensä,5,5", "totals", "1 2 / 4 3", "1 2 / 4 3 / 5 5"),
        (",L,R / U,1,2 / Total,1,2", "totals", "1 2", "1 2 / 1 2"),
        ("Total,1,1 / U,1,0 / D,0,1", "totals", "1 0 / 0 1", "1 1 / 1 0 / 0 1"),
        ("|5|9| / |-|-| / |3|-2| / |-1|14|", "header", "3 -2 / -1 14", "5 9 / 3 -2 / -1 14"),
        ("1,5,6 / 4,3,7", "totals", "1 5 / 4 3", "1 5 6 / 4 3 7"),
    ],
)
def test_a_question_and_both_answers(text, choice, without, within):
    lines = text.replace(" / ", "\n")
    with pytest.raises(ValueError, match=f"{choice}=True.*{choice}=False"):
        parse_game(lines, rescale=True)
    seen = preview(lines)
    assert (seen.game, seen.problem.choice, getattr(seen, choice)) == (None, choice, None)
    assert " / ".join(map(" ".join, seen.entries)) == within
    assert entries(text, **{choice: True}) == without
    assert entries(text, **{choice: False}) == within


@pytest.mark.parametrize(
    "text",
    [
        "0,1 / 1,0",
        "0.1,0.2,0.3 / 0.4,0.5,0.6 / 0.7,0.8,0.9",
        "1,-1,0 / -1,1,0",
        "Rock,0,-1,1 / Paper,1,0,-1 / Scissors,-1,1,0",
        "Left,Middle,Right / 0.3,0.9,0.45 / 0.6,0.8,0.7",
        ",Min,Max / Min,1,0 / Max,0,1",
        ",Fold,Call,Max bet / U,1,0,0 / D,0,1,0",
    ],
)
def test_plain_games_raise_no_question(text):
    assert preview(text.replace(" / ", "\n")).problem is None


def test_one_question_after_the_other(tmp_path):
    (path := tmp_path / "game.csv").write_text("Demand,20,10\n20,1,0\n10,0,1\nSum,1,1")
    choices = {}
    for choice in ("header", "index", "totals"):
        with pytest.raises(ValueError) as caught:
            read_game(path, **choices)
        assert caught.value.choice == choice
        choices[choice] = True
    game = read_game(path, **choices)
    assert (game.payoff.tolist(), game.labels) == ([[1, 0], [0, 1]], (("20", "10"),) * 2)


def test_choices_hold_where_nothing_was_in_doubt():
    assert entries("5,-7,1 / 2,0,1 / -3,1,0", header=True, index=True) == "0 1 / 1 0"
    assert entries("Matching pennies / 1 -1 / -1 1", header=False) == "1 -1 / -1 1"
    assert preview("Matching pennies\n1 -1\n-1 1", header=False).column_labels == ()
    assert parse_game("Row,L\nU,1,0\nD,0,1", header=True).labels[1] == ("Row", "L")


def test_totals_in_both_directions():
    text = ",L,R,Row min\nU,1,0,0\nD,0,1,0\nColumn max,1,1,"
    seen = preview(text, totals=True)
    assert (seen.game.payoff.tolist(), seen.game.labels) == (
        [[1, 0], [0, 1]],
        (("U", "D"), ("L", "R")),
    )
    assert seen.skipped == (
        "The numbers in row 4 ('Column max') are left out as totals.",
        "The numbers in column 4 ('Row min') are left out as totals.",
    )


def test_totals_that_do_not_look_so_must_be_named():
    text = "1,0,7 / 0,-1,2 / 3,9,4"
    assert preview(text.replace(" / ", "\n"), totals=True).problem.choice == "totals"
    assert entries(text, totals="row") == "1 0 7 / 0 -1 2"
    assert entries(text, totals="column") == "1 0 / 0 -1 / 3 9"
    assert entries(text, totals="both") == "1 0 / 0 -1"


@pytest.mark.parametrize("text", ["2 2\n\n3 0\n5 1\n\n3 5\n0 1", "2 3\n3 0 1\n5 1 2\n3 5 1\n0 1 2"])
def test_sizes_before_two_matrices(text):
    assert preview(text).problem.choice == "header"
    assert "two matrices" in preview(text, header=True).problem.cause


def test_preview_names_all_that_is_left_out():
    seen = preview("Year,2024\n\n,,L,R\nAnn,U,4,0\n,D,0,1\n# 1,2\nSource: a lecture")
    assert (seen.header, seen.index, seen.totals) == (True, True, None)
    assert (seen.row_labels, seen.column_labels) == (("U", "D"), ("L", "R"))
    assert isinstance(seen.problem, NeedsRescale) and seen.problem.choice == "rescale"
    assert seen.skipped == (
        "Row 1 is left out as a title: “Year 2024”.",
        "The cell in row 4, column 1 is 'Ann', and is left out as the name of a player.",
        "Row 7 is left out as a note: “Source: a lecture”.",
        "Row 6 is left out as a comment: “# 1,2”.",
    )


def test_preview_of_faulty_tables():
    assert preview("1,0,0\n0,1").entries == (("1", "0", "0"), ("0", "1", ""))
    assert preview("-1,0", "win").problem.choice == "cells"
    assert preview("1,0", header=True).problem.choice == "header"
    assert preview("1\n0", index=True).problem.choice == "index"
    assert preview("").entries == ()


@pytest.mark.parametrize("choice", [{"header": 0}, {"index": "yes"}, {"totals": "rows"}])
def test_bad_choices(choice):
    with pytest.raises(ValueError, match=f"{next(iter(choice))} is .* but it must be True"):
        parse_game("1,0", **choice)
