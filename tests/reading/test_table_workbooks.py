"""xlsx workbooks: ordinary, damaged and oversized."""

import datetime
import io
import random
import zipfile

import openpyxl
import pytest

from tsetlin_widgets.reading import parse_game

SHEET = "xl/worksheets/sheet1.xml"
LABELLED = [[None, "=1+1", "$5 <b>"], ["Up", 0.2, 0.6], ["Down", -0.4, "4/5"]]
PAYOFF = [[0.2, 0.6], [-0.4, 0.8]]


def workbook(*sheets, number_format="General"):
    book = openpyxl.Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet() if index else book.active
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet for cell in row if isinstance(cell.value, float)):
            cell.number_format = number_format
    book.save(file := io.BytesIO())
    return file.getvalue()


def edited(content, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(file, "w") as target:
        assert old in source.read(SHEET)
        for name in source.namelist():
            part = source.read(name)
            part = part.replace(old, new) if name == SHEET else part
            target.writestr(name, part, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def test_labels_stay_text_below_a_title():
    game = parse_game(workbook([["Notes"]], [["Game 1"], [], *([None, *row] for row in LABELLED)]))
    assert (game.payoff.tolist(), game.labels) == (PAYOFF, (("Up", "Down"), ("=1+1", "$5 <b>")))


def test_percent_format():
    game = parse_game(workbook([[0.6, 0.8], [0.3, 0.9]], number_format="0%"), cells="win")
    assert game.payoff.tolist() == PAYOFF


def test_formula_gives_its_saved_result():
    content = edited(workbook([[0.2, 0.6]]), b"<v>0.6</v>", b"<f>3/5</f><v>0.6</v>")
    assert parse_game(content).payoff.tolist() == [[0.2, 0.6]]


def test_understated_size_loses_nothing():
    assert parse_game(edited(workbook(PAYOFF), b"A1:B2", b"A1:A1")).payoff.tolist() == PAYOFF


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[0.2, "=3/5"], [0.4, "=4/5"]], "row 1, column 2 is '=3/5', a formula"),
        ([["=1/5", "=3/5"], [0.4, 0.8]], "row 1, column 1 is '=1/5', a formula"),
        ([[datetime.date(2024, 1, 5), 0.6], [0.4, 0.8]], "row 1, column 1 is '2024-01-05', a date"),
        ([[datetime.date(2024, 1, 5)] * 2, ["-2/5", 0.8]], "row 1, column 1.*a date"),
        ([[datetime.date(2024, 1, 5)] * 2] * 2, "row 1, column 1.*a date"),
        ([[0.2, 0.6], ["#DIV/0!", "#DIV/0!"]], "row 2, column 1 is '#DIV/0!'"),
        ([], "no numbers"),
    ],
)
def test_cells_that_are_no_numbers(rows, message):
    with pytest.raises(ValueError, match=message):
        parse_game(workbook(rows))


def test_header_that_stops_short():
    with pytest.raises(ValueError, match="a label missing"):
        parse_game(workbook([["Kicker", "Left"], *LABELLED[1:]]))


def test_ods_is_refused_by_name():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    with pytest.raises(ValueError, match="format ods"):
        parse_game(file.getvalue())


def test_two_sheets_of_numbers():
    with pytest.raises(ValueError, match="'Sheet' and 'Sheet1' both hold numbers"):
        parse_game(workbook(PAYOFF, PAYOFF))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"A1:B2", b"A1:XFD1048576", "more than 100,000 cells"),
        (b'<row r="2"', b'<row r="999999999"', "more than 100,000 cells"),
        (b"<sheetData>", b"<sheetData>" + b" " * 6_000_000, "unpacks to more than 5 MB"),
        (b"</sheetData>", b"", "damaged"),
    ],
    ids=["claimed size", "distant row", "unpacked size", "broken XML"],
)
def test_refused_workbooks(old, new, message):
    with pytest.raises(ValueError, match=message):
        parse_game(edited(workbook(PAYOFF), old, new))


def test_corrupt_bytes_give_the_game_or_an_error():
    rng, original = random.Random(1), workbook(PAYOFF)
    for _ in range(100):
        content = bytearray(original)
        content[rng.randrange(4, len(content))] = rng.randrange(256)
        try:
            assert parse_game(bytes(content)).payoff.tolist() == PAYOFF
        except ValueError as error:
            assert str(error).startswith(("The file", "The workbook", "The table"))
