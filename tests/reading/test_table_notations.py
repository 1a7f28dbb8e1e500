"""Matrices from code, LaTeX and Gambit."""

import pytest

import tsetlin_widgets as tw
from tsetlin_widgets.reading import parse_game

PAYOFF = [[0.2, 0.6, 0.4], [-0.4, 0.8, -0.1]]
NFG = 'NFG 1 R "A {small} game" { "Ann" "Bob" }\n'


@pytest.mark.parametrize(
    "text",
    [
        "array([[ 0.2,  0.6,  0.4],\n       [-0.4,  0.8, -0.1]], dtype=float32)",
        "[[np.float64(0.2), 0.6, 0.4], [np.float64(-0.4), 0.8, -0.1]]",
        "[(0.2, 0.6, 0.4), (-0.4, 0.8, -0.1)]",
        "((0.2, 0.6, 0.4), (-0.4, 0.8, -0.1))",
        "{{0.2, 0.6, 0.4}, {-0.4, 0.8, -0.1}}",
        ">> A\n\nA =\n\n    0.2000    0.6000    0.4000\n   -0.4000    0.8000   -0.1000\n\n>> ",
        "     [,1] [,2] [,3]\n[1,]  0.2  0.6  0.4\n[2,] -0.4  0.8 -0.1",
        r"$A = \begin{pmatrix} 0.2 & \frac35 & 40\% \\ -\frac{2}{5} & .8 & -.1 \\ \end{pmatrix}$.",
        r"\left(\begin{array}{rrr} .2 & .6 & .4 \\[2pt] -.4 & .8 & -.1 \end{array}\right) % 2 by 3",
        NFG + "{ 2 3 }\n.2 -.2 -.4 .4 3/5 -3/5 .8 -.8 .4 -.4 -.1 .1",
    ],
)
def test_notations(text):
    game = parse_game(text)
    assert (game.payoff.tolist(), game.labels) == (PAYOFF, None)


@pytest.mark.parametrize(
    "text",
    [
        r"""\begin{table}[h] \centering \begin{tabular}{cc|c|c|}
        & \multicolumn{1}{c}{} & \multicolumn{2}{c}{Player 2} \\
        & & $C$ & \textbf{D} \\ \cline{3-4}
        \multirow{2}*{Player 1} & $C$ & $(3,3)$ & $(0,4)$ \\ \cline{3-4}
        & R\&D & $(5,0)$ & $(0,0)$ \\ \hline \end{tabular} \caption{A dilemma} \end{table}""",
        NFG + '{ { "C" "R&D" } { "C" "D" } }\n"A comment"\n3 3 5 0 0 4 0 0',
        NFG + '{ { "C" "R&D" }\n{ "C" "D" } }\n""\n{ { "" 0, 4 }\n{ "a } b" 3, 3 } { "" 5 0 } }'
        "\n2 3 1 0",
    ],
)
def test_pairs_with_labels(text):
    expected = tw.game(payoff=[[[3, 0], [5, 0]], [[3, 4], [0, 0]]], rescale=True)
    game = parse_game(text.encode(), rescale=True)
    assert game.payoff.tolist() == expected.payoff.tolist()
    assert game.labels == (("C", "R&D"), ("C", "D"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A =\n\n   1.0e-03 *\n\n    0.2000    0.6000\n   -0.4000    0.8000", "multiplies every"),
        ("[(0.2, 0.6), (-0.4, 0.8)]", "rows or pairs"),
        ("((0.2, 0.6), (-0.4, 0.8))", "rows or pairs"),
        ("(0.2, 0.6)\n(-0.4, 0.8)", "rows or pairs"),
        ("np.array([[1, 2], [3, 4]]) / 10", "not one plain matrix"),
        ("A = [[3, 0], [5, 1]]\nB = [[3, 5], [0, 1]]", "not one plain matrix"),
        ("A = [3 0; 5 1];\nB = [3 5; 0 1];", "not one plain matrix"),
        ("[1 2; 3 4]'", "not one plain matrix"),
        (r"\frac{1}{2} \begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}", "no factor"),
        (r"A = -\begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}", "no factor"),
        (r"\begin{pmatrix} 1 & 0 \\ 1 & 1 \end{pmatrix}^T", "no factor"),
        (r"\begin{pmatrix} 1 & 0 \end{pmatrix}" * 2, "must be one matrix"),
        (r"\begin{pmatrix} 1 & 0 \\ 0 & 1\frac{1}{2} \end{pmatrix}", "row 2, column 2"),
        ('NFG 1 R "" { "A" "B" "C" } { 1 1 1 } 1 2 3', "for 3 players"),
        ('EFG 2 R "A tree" { "A" "B" }', "strategic game"),
        (NFG + "{ 2 2 } 1 0 0 1", "4 payoffs, but 2×2 strategies need 8"),
        (NFG + "{ 1 1 } 1 x", "'x' stands where a payoff belongs"),
        (NFG + '{ 2 1 } { { "" 1, 0 } } 1 2', "no outcome 2"),
        (NFG + "{ 99999 99999 } 1 0", "more than 100,000 cells"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(ValueError, match=message):
        parse_game(text, rescale=True)
