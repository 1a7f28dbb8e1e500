"""Tables of examples, as people save and paste them."""

import io

import pandas as pd
import pytest

from tsetlin_widgets.reading import preview_examples

FRAME = pd.DataFrame(
    {"wet": [1, 1, 0, 0], "très cold": [0, 1, 0, 1], "sky": ["light rain", "snow", "fine", "fine"]}
)
CSV = FRAME.to_csv(index=False)
ROWS, LABELS = ("10", "11", "00", "01"), tuple(FRAME.sky)


def workbook(frame):
    frame.to_excel(content := io.BytesIO(), startrow=2, startcol=1)
    return content.getvalue()


def spelt(no, yes):
    return CSV.replace("0", no).replace("1", yes)


SAME = {
    "plain": CSV,
    "index": FRAME.to_csv(),
    "row names": FRAME.set_axis(list("pqrs")).to_csv(index_label="day"),
    "R": FRAME.set_axis([1, 2, 3, 4]).to_csv(index_label=False),
    "class first": FRAME[["sky", "wet", "très cold"]].to_csv(index=False),
    "Excel": CSV.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": CSV.replace(",", "\t").encode("utf-16"),
    "xlsx": workbook(FRAME.astype({"wet": bool})),
    "Markdown": "".join(f"| {line.replace(',', ' | ')} |\n" for line in CSV.splitlines()),
    "words": spelt("no", "Yes"),
    "German": spelt("FALSCH", "WAHR").replace(",", ";"),
    "decimals": spelt("0.0", "1.00"),
    "titles": f"Weather log\n\n{CSV}\nSource: the window\n",
    "totals": f"{CSV}Total,2,\n",
    "remarks": FRAME.assign(notes=["checked", "", "", "late"]).to_csv(index=False),
    "untidy": CSV.replace("0,1,fine", " 0 , 1 , Fine.").replace("\n", ",\n"),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_it_reads_like_the_clean_table(content):
    table = preview_examples(content)
    assert table.problem is None
    assert (table.names, table.rows, table.labels) == (("wet", "très cold"), ROWS, LABELS)


@pytest.mark.parametrize(
    "content",
    [
        "0 0 0\n0 1 1\n1 0 1\n1 1 0",
        "[[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]",
        ",0,1,2\n0,0,0,0\n1,0,1,1\n2,1,0,1\n3,1,1,0",
        "0,1,2\n0,0,0\n0,1,1\n1,0,1\n1,1,0",
        "x,y,z\n0,0,0\n0,1,1\n1,0,1\n1,1,0",
        "y,a,b\n0,0,0\n1,0,1\n1,1,0\n0,1,1",
        "XOR\nx1 x2 label\n0 0 0\n0 1 1\n1 0 1\n1 1 0.0",
    ],
)
def test_xor_in_any_form(content):
    table = preview_examples(content)
    assert (table.rows, table.labels) == (("00", "01", "10", "11"), ("0", "1", "1", "0"))


def test_the_class_column_can_be_chosen():
    assert preview_examples("0,0,1\n1,0,0", class_column=0).rows == ("01", "00")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CSV.replace("1,1", "1,2"), "row 3, column 2 is '2'"),
        (CSV.replace("1,1", "1,"), "row 3, column 2 is empty"),
        (CSV.replace("snow", "#N/A"), "row 3, column 3 is '#N/A'"),
        (CSV.replace("snow", "snow,1"), "row 3, column 4"),
        (CSV + "1,0\n", "row 6, column 3 is empty"),
        ("2,1,a\n0,1,b\n1,1,a", "row 1, column 1 is '2'"),
        ("2,3,a\n0,1,b\n1,1,a\n0,0,a", "row 1, column 1 is '2'"),
        ("a,a,b\n0,1,1\n1,1,0", "Two columns are named “a”"),
        ("0,1,a\n1,1,a", "two or more"),
        ("", "no examples"),
        ("0,1,1\n" * 200_000, "limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named(content, message):
    assert message in preview_examples(content).problem.cause
