"""Tables as people type and save them."""

import subprocess
import sys
from pathlib import Path

import pytest

import tsetlin_widgets as tw
from tsetlin_widgets.reading import MAX_BYTES, NeedsRescale, parse_game, read_game

TABLES = Path(__file__).parents[1] / "data" / "tables"
PAYOFF = [[0.2, 0.6, 0.4], [-0.4, 0.8, -0.1]]
ROWS, COLUMNS = ("Up", "Down"), ("Left", "Middle", "Right")
PLAIN = "0.2,0.6,0.4\n-0.4,0.8,-0.1\n"
NAMED_ROWS = "Up,0.2,0.6,0.4\nDown,-0.4,0.8,-0.1\n"
LABELLED = ",Left,Middle,Right\n" + NAMED_ROWS


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("plain.csv", None),
        ("fractions.csv", None),
        ("pandas-index.csv", None),
        ("pasted.tsv", None),
        ("savetxt.txt", None),
        ("labelled-excel.csv", (ROWS, COLUMNS)),
        ("title-semicolons.csv", (("oben", "unten"), ("links", "Mitte", "rechts"))),
        ("markup-labels.csv", (("R&D", "_down"), ("<b>Left</b>", "$5 bet^", "=1+1"))),
    ],
)
def test_sample_files(name, labels):
    game = tw.read_game(str(TABLES / name))
    assert (game.spec.name, game.payoff.tolist(), game.labels) == ("zero_sum", PAYOFF, labels)


def test_probabilities():
    assert read_game(TABLES / "percent-wins.csv", cells="win").payoff.tolist() == PAYOFF
    assert (-read_game(TABLES / "percent-wins.csv", cells="loss").payoff).tolist() == PAYOFF
    assert parse_game("60 %;0,7\xa0%", cells="win").win.tolist() == [[0.6, 0.007]]
    with pytest.raises(ValueError, match=r"row 1, column 1 is '60'.*% sign") as caught:
        parse_game("60,80", cells="win")
    assert not isinstance(caught.value, NeedsRescale)


def test_pairs_need_rescaling():
    with pytest.raises(NeedsRescale, match=r"row 2, column 2 is '\(3, 3\)'.*rescale=True"):
        read_game(TABLES / "pairs.csv")
    game = read_game(TABLES / "pairs.csv", rescale=True)
    assert game.payoff.round(9).tolist() == [[[0.2, -1], [1, -0.6]], [[0.2, 1], [-1, -0.6]]]
    assert game.labels == (("Cooperate", "Defect"),) * 2


@pytest.mark.parametrize(
    "text",
    [
        "(3, 3),(0, 5)\n(5, 0),(1, 1)",
        "(3,3) (0,5)\n(5,0) (1,1)",
        "[3, 3] [0, 5]\n[5, 0] [1, 1]",
        "(3; 3);(0; 5,0)\n(5; 0);(1; 1)",
        "3, 3\t0, 5\n5, 0\t1, 1",
        '"3, 3","0, 5"\n"5, 0","1, 1"',
        "[[(3, 3), (0, 5)], [(5, 0), (1, 1)]]",
        "   C       D\nC  (3, 3)  (0, 5)\nD  (5, 0)  (1, 1)",
    ],
)
def test_spellings_of_pairs(text):
    expected = tw.game(payoff=[[[3, 0], [5, 1]], [[3, 5], [0, 1]]], rescale=True)
    assert parse_game(text, rescale=True).payoff.tolist() == expected.payoff.tolist()


@pytest.mark.parametrize(
    "text", ["4,2\n1,3", "(4,-4) (2,-2)\n(1,-1) (3,-3)", "4,-4;2,-2\n1,-1;3,-3"]
)
def test_zero_sum_is_divided_not_shifted(text):
    game = parse_game(text, rescale=True)
    assert (game.spec.name, game.payoff.tolist()) == ("zero_sum", [[1, 0.5], [0.25, 0.75]])


@pytest.mark.parametrize(
    "text",
    [
        "0,2;0,6;0,4\n-0,4;0,8;-0,1",
        "0,2\t0,6\t0,4\r-0,4\t0,8\t-0,1",
        "0,2 0,6 0,4\n-0,4 0,8 -0,1",
        '"0,2","0,6","0,4"\n"-0,4","0,8","-0,1"',
        '"1/5"," 3/5"," 2/5"\n"-2/5"," 4/5"," -1/10"',
        "sep=;\n0.2;0.6;0.4\n-0.4;0.8;-0.1",
        "  .2   +.6  4E-1\n–.4   4/5  -10 %",
        "\n\n,,0.2,0.6,0.4,\n,,,,\n,,-0.4,0.8,-0.1,\n",
        "Exercise 3\n0.2 0.6 0.4\n-0.4 0.8 -0.1\nSource: Tsetlin 1963",
        "Game 3\n" + PLAIN + "Made up, for a lecture.",
        "# 1, 2, 3\n" + PLAIN + "# 4, 5, 6",
        "[[0.2, 0.6, 0.4], [-0.4, 0.8, -0.1]]",
        "A = np.array([\n  [0.2, 0.6, 0.4],\n  [-0.4, 0.8, -0.1],\n])",
        "[[ 0.2  0.6  0.4]\n [-0.4  0.8 -0.1]]",
        "[0.2, 0.6, 0.4],\n[-0.4, 0.8, -0.1]",
        ",0.0,1.0,2.0\n0.0,0.2,0.6,0.4\n1.0,-0.4,0.8,-0.1",
        "[0.2 0.6 0.4; -0.4 0.8 -0.1]",
        "     0    1    2\n0  0.2  0.6  0.4\n1 -0.4  0.8 -0.1",
    ],
)
def test_spellings_without_labels(text):
    game = parse_game(text)
    assert (game.payoff.tolist(), game.labels) == (PAYOFF, None)


@pytest.mark.parametrize(
    "text",
    [
        "Row,Left,Middle,Right\n" + NAMED_ROWS,
        "Left,Middle,Right\n" + NAMED_ROWS,
        "A game; version 2, final\nYear,2024\n\n" + LABELLED + "\nSource: a lecture, 1963",
        LABELLED.replace("\n", "\n\n"),
        LABELLED.replace(",", ", "),
        '"Left" "Middle" "Right"\n"Up" 0.2 0.6 0.4\n"Down" -0.4 0.8 -0.1',
        "      Left  Middle  Right\nUp     0.2     0.6    0.4\nDown  -0.4     0.8   -0.1",
        "| | Left | Middle | Right |\n|---|:-:|--:|---|\n|Up|0.2|0.6|0.4|\n|Down|-0.4|0.8|-0.1|",
        "| |Left|Middle|Right|\n|:-:|:-:|:-:|:-:|\n"
        + NAMED_ROWS.replace(",", "|").replace("U", "|U").replace("D", "|D"),
        LABELLED + "* estimated",
        LABELLED + "Payoffs are for the row player",
        ",,Player 2\n,,Left,Middle,Right\nPlayer 1,Up,0.2,0.6,0.4\n,Down,-0.4,0.8,-0.1",
    ],
)
def test_spellings_with_labels(text):
    game = parse_game(text)
    assert (game.payoff.tolist(), game.labels) == (PAYOFF, (ROWS, COLUMNS))


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        (NAMED_ROWS, ROWS, "123"),
        ("Left,Middle,Right\n" + PLAIN, "12", COLUMNS),
        ('"V1" "V2" "V3"\n"1" 0.2 0.6 0.4\n"2" -0.4 0.8 -0.1', "12", ["V1", "V2", "V3"]),
        (",2,4,8\n5,0.2,0.6,0.4\n7,-0.4,0.8,-0.1", "57", "248"),
        ("A\\B,2,4,8\n5,0.2,0.6,0.4\n7,-0.4,0.8,-0.1", "57", "248"),
        ("Go up 0.2 0.6 0.4\nGo down -0.4 0.8 -0.1", ["Go up", "Go down"], "123"),
        ("Bet 5 0.2 0.6 0.4\nBet 10 -0.4 0.8 -0.1", ["Bet 5", "Bet 10"], "123"),
        ("Bet 10,0.2,0.6,0.4\nBet 20,-0.4,0.8,-0.1", ["Bet 10", "Bet 20"], "123"),
        ("Bet 10,Bet 20,Bet 50\n" + PLAIN, "12", ["Bet 10", "Bet 20", "Bet 50"]),
        (
            "          L    M    R\nBet 10  0.2  0.6  0.4\nFold   -0.4  0.8 -0.1",
            ["Bet 10", "Fold"],
            "LMR",
        ),
        ("     L    M    R\n5  0.2  0.6  0.4\n7 -0.4  0.8 -0.1", "57", "LMR"),
        ("#a1,0.2,0.6,0.4\n#a2,-0.4,0.8,-0.1", ["#a1", "#a2"], "123"),
        (',"a, b",c;d,$5\n' + NAMED_ROWS, ROWS, ["a, b", "c;d", "$5"]),
        (
            "       Col 1  Col 2  Col 3\nRow 1    0.2    0.6    0.4\nRow 2   -0.4    0.8   -0.1",
            ["Row 1", "Row 2"],
            ["Col 1", "Col 2", "Col 3"],
        ),
    ],
)
def test_other_labels(text, rows, columns):
    game = parse_game(text)
    assert (game.payoff.tolist(), game.labels) == (PAYOFF, (tuple(rows), tuple(columns)))


@pytest.mark.parametrize(
    ("text", "payoff"),
    [
        ("0.5", [[0.5]]),
        ("0.2, 0.6", [[0.2, 0.6]]),
        ("0.2\n0.6", [[0.2], [0.6]]),
        (",Left\nUp,0.2\nDown,0.6", [[0.2], [0.6]]),
        ("Up 0,2\nDown 0,6", [[0.2], [0.6]]),
        ("½,-½\n-½,1", [[0.5, -0.5], [-0.5, 1]]),
        ("−⅓ 0¾", [[-1 / 3, 0.75]]),
        ("Up&nbsp;,0.2,0.6\nDown,1,0", [[0.2, 0.6], [1, 0]]),
        ("0,1\n1,0", [[0, 1], [1, 0]]),
        ("0,-1,1\n1,0,-1\n-1,1,0", [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]),
        ("0,2;0,6\n0,4;0,8", [[0.2, 0.6], [0.4, 0.8]]),
        ("1,000;0,125", [[1, 0.125]]),
    ],
)
def test_small_tables(text, payoff):
    assert parse_game(text).payoff.tolist() == payoff


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "labels", [("Süd", "Größe"), ("à gauche", "côté"), ("Œuf", "l’été"), ("5 €", "£5")]
)
def test_encodings(encoding, labels):
    text = "Übung 3\r\n;{};{}\r\noben;0,2;–0,6\r\n".format(*labels)
    # So few accents cannot tell one code page from another.
    stated = encoding if encoding == "cp1252" else None
    game = parse_game(memoryview(text.encode(encoding)), encoding=stated)
    assert (game.payoff.tolist(), game.labels) == ([[0.2, -0.6]], (("oben",), labels))


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("cp1251", ("Орёл", "Решка")),
        ("cp1251", ("Налево", "Направо")),
        ("cp1250", ("Góra", "Dół")),
        ("gbk", ("石头", "剪刀")),
    ],
)
def test_code_pages_are_detected(encoding, labels):
    text = ";{0};{1}\r\n{0};0,2;-0,6\r\n{1};1;0\r\n".format(*labels)
    assert parse_game(text.encode(encoding)).labels == (labels, labels)


def test_stated_encoding(tmp_path):
    (path := tmp_path / "game.csv").write_bytes("½,-½\n-½,1".encode("cp1252"))
    assert read_game(path, encoding="cp1252").payoff.tolist() == [[0.5, -0.5], [-0.5, 1]]
    with pytest.raises(ValueError, match="not written in utf-8"):
        read_game(path, encoding="utf-8")
    for encoding in ("russian", "base64", 1251):
        with pytest.raises(ValueError, match="must name an encoding"):
            read_game(path, encoding=encoding)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((TABLES / "ragged.csv").read_text(), "row 2 has 2 cells, but row 1 has 3"),
        ("", "no numbers"),
        ("0.2,O.6,0.4\n" + PLAIN, "row 1, column 2 is 'O.6'"),
        ("x,y,0.4\n" + PLAIN, "row 1, column 1 is 'x'"),
        ("0.2,,0.4\n" + PLAIN, "row 1, column 2 is empty"),
        ("nan,0.6\nnan,0.8", "row 1, column 1 is 'nan'"),
        ("NA,NA,NA\n" + PLAIN, "row 1, column 1 is 'NA'"),
        (LABELLED + "Side,x,y,z", "row 4, column 2 is 'x'"),
        (LABELLED + "Side,0.1", "row 4 has 2 cells"),
        (LABELLED + "Side,,,", "row 4 has 1 cell"),
        (PLAIN + "0.1;0.2;0.3", "row 3 has 1 cell"),
        ("Left,Right\n" + PLAIN, "header, row 1, has 2 cells"),
        (PLAIN.replace("\n", ",checked\n"), "row 1, column 4 is 'checked'"),
        (",L,M,R\n,-,-,-\n" + NAMED_ROWS, "one header row"),
        (",L,R\nUp,x,y\nDown,1,0\nSide,0,1", "row 2, column 2 is 'x'"),
        (",L,R\nUp,,\nDown,1,0\nSide,0,1", "row 2 has 1 cell"),
        ("X,L,R\nShoot left,,\nDown,1,0\nSide,0,1", "row 2 has 1 cell"),
        ("Shoot right,,,\n" + NAMED_ROWS, "row 1 has 1 cell"),
        (LABELLED + "Shoot right,,,", "row 4 has 1 cell"),
        (LABELLED.replace("\n", "\n\n") + "Shoot right,,,", "row 7 has 1 cell"),
        (LABELLED + "z,n.a.,n.a.,n.a.", "row 4, column 2 is 'n.a.'"),
        (LABELLED + "\nz,open,open,open", "row 5, column 2 is 'open'"),
        ("x 1 0\ny 0 1\nz n.a. n.a.", "row 3, column 2 is 'n.a.'"),
        (",Left,Middle\n" + NAMED_ROWS, "header, row 1, has 3 cells, but row 2 has 4"),
        ("      L   M\nUp    1   0   0\nDown  0   1   0", "header, row 1, has 3 cells"),
        ("Strategy,Left,Middle\n" + NAMED_ROWS, "a label missing"),
        ("Kicker,Left,Middle,\n" + NAMED_ROWS, "a label missing"),
        ("Kicker,B1,B2\n" + NAMED_ROWS, "a label missing"),
        ("x,-x\n-x,1", "row 1, column 2 is '-x'"),
        ("0,2;0,4\n0,2;û0,6", "garbled"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0", "xls is not read"),
        ("Up 0.2 0.6 # best\nDown 1 0", "row 1, column 4 is '#'"),
        (LABELLED + "\nSide,0.1,,", "row 5 has 2 cells"),
        ("Bet,5,10,20\n" + NAMED_ROWS, "payoffs or labels"),
        ("01-May,0.6\n02-May,0.8", "a date"),
        ("1/0,1", "not a finite number"),
        ("1e999,1", "not a finite number"),
        ("(1, 0);0.5", "a pair, but row 1, column 2"),
        ('"Up,1,0\n"Down",0,1', "quotation marks"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor"),
        ("0\n" * 1001, "at most 1,000 actions"),
        # Each of these could mean two games.
        (",0.6,0.4\n-0.4,0.8,-0.1", "either a payoff is missing"),
        ("0,1,2\n" + PLAIN, "in row 1 may be payoffs or labels"),
        ("0,0.2,0.6\n1,-0.4,0.8", "in column 1 may be payoffs or labels"),
        ("3,3;0,5\n5,0;1,1", "a decimal or a pair"),
        ("1,0;0,1\n0,1;1,0", "a decimal or a pair"),
        ("0,2,0,6\n-0,4,0,8", "decimal commas"),
        ("0,2\n0,6", "decimal commas"),
        ("1,500;20\n3;4", "thousands or decimals"),
        ("1.500;20\n3;4", "thousands or decimals"),
        ("1,500.5;2\n3;4", "thousands separator"),
        ("(0,5,1) (1,1)\n(1,1) (0,0)", "more than one way"),
        ("0.2,0.6;-0.4,0.8", "rows or pairs"),
        (PLAIN + "\n" + PLAIN, "two tables"),
        ("1,1,1\n\n" + PLAIN + "\n" + PLAIN, "two tables"),
        (",C,,D\nC,3,3,0,5\nD,5,0,1,1", "row 1, column 3 is empty.*a pair in each cell"),
        (",C,C,D,D\nC,3,3,0,5\nD,5,0,1,1", "labels repeat.*a pair in each cell"),
        (",C,D\nC,3,0\n,3,5\nD,5,1\n,0,1", "row 3, column 1 is empty.*a pair in each cell"),
        ("C,3,0\nD,5,1\nC,3,5\nD,0,1", "labels repeat"),
        ("[[[3, 0], [5, 1]], [[3, 5], [0, 1]]]", "three deep"),
        (LABELLED + "Total,-0.2,1.4,0.3", "'Total'"),
    ],
)
def test_errors_name_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        parse_game(text, rescale=True)


def test_bad_arguments(tmp_path):
    with pytest.raises(ValueError, match="cells is 'wins'"):
        parse_game(PLAIN, cells="wins")
    with pytest.raises(ValueError, match="takes probabilities"):
        parse_game(PLAIN, cells="win", rescale=True)
    with pytest.raises(ValueError, match=r"absent\.csv.*cannot be read"):
        read_game(tmp_path / "absent.csv")


def test_large_input_is_refused(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(ValueError, match="larger than 1 MB"):
        read_game(tmp_path / "large.csv")
    with pytest.raises(ValueError, match="larger than 1 MB"):
        parse_game("0" * (MAX_BYTES + 1))


def test_text_needs_no_heavy_library():
    code = (
        "import sys; from tsetlin_widgets.reading import parse_game; parse_game(b'1,0');"
        "assert not {'pandas', 'openpyxl'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
