"""Text as rows of cells: CSV, TSV, Markdown or spaced columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from .cell_rows import Cell, Row, cell_rows, check_size
from .entries import is_entry, plain
from .notations import latex_lines, unbracketed
from .refusals import TableRefusal

# In order of preference: a comma or a space beside any of the others belongs to a cell.
SEPARATORS = "\t;|, "

_SEPARATOR_LINE = re.compile(r'\A"?sep=([^\w\n"])"?.*', re.IGNORECASE)
_COMMENT = re.compile(r"^ *+(?:#++|>>++)(?: .*)?$", re.M)
_RULE = re.compile(r"^ *+(?:```.*|(?=.*?(?:--|==|:-|-:|\|-\|))[-=+|: ]++)$", re.M)
_BRACKETED_PAIR = re.compile(r"[(\[][-−–+\d¼-¾⅐-⅞.,;/%eE ]{3,100}+[)\]]")
# While a line is split, private-use characters stand in for the separators inside a pair.
_HIDE = str.maketrans(",; ", "\ue000\ue001\ue002")
_SHOW = str.maketrans("\ue000\ue001\ue002", ",; ")


def decode(content: bytes, encoding: str | None) -> str:
    if encoding is None:
        import chardet

        found = chardet.detect(content, prefer_superset=True, max_bytes=len(content) + 1)
        return content.decode(found["encoding"] or "utf-8", errors="replace")
    try:
        return content.decode(encoding)
    except UnicodeError:
        raise TableRefusal(
            f"The file is not written in {encoding}.",
            "Pass another encoding=, or leave it out.",
            "encoding",
        ) from None


def text_rows(
    text: str, as_numbers: Callable[[str], str] = str
) -> tuple[list[Row], str, list[Row]]:
    """The rows of `text`, the separator of their cells, and the lines that are comments.

    The separator is found between numbers. `as_numbers` writes one for any other kind of entry.
    """
    if re.search(r"[\x00-\x08]", text):
        raise TableRefusal(
            "The file is neither text nor an xlsx workbook; the older format xls is not read. "
            "Save it as CSV or xlsx."
        )
    text = re.sub(r"\r\n?", "\n", text)
    check_size(text.count("\n"))
    if "\\begin{" in text:
        return cell_rows(latex_lines(text)), "&", []
    comments = [
        [Cell(number, 1, line.strip())]
        for number, line in enumerate(text.split("\n"), 1)
        if _COMMENT.match(line)
    ]
    declared = _SEPARATOR_LINE.match(text)
    # Lines are emptied, not removed, so that messages count them as an editor does.
    text = unbracketed(_RULE.sub("", _COMMENT.sub("", _SEPARATOR_LINE.sub("", text))))
    text, pairs = _BRACKETED_PAIR.subn(lambda pair: pair[0].translate(_HIDE), text)
    separator = declared[1] if declared else _separator(as_numbers(text))
    lines = _spaced_lines(text) if separator == " " else _separated_lines(text, separator)
    if pairs:
        lines = ([cell.translate(_SHOW) for cell in line] for line in lines)
    return cell_rows(lines), separator, comments


def outline(line: str) -> str:
    """A line with 0 for each number, x for each word, and its separators."""
    line = re.sub(r'"([^"]*+)"', lambda quoted: "0" if _is_entry(quoted[1]) else "x", line)
    line = plain(line).replace(" %", "%").rstrip(SEPARATORS)
    line = re.sub(r"^([^,]* -?0),(\d+)$", r"\1.\2", line)  # "Up 0,2" is a label and a decimal.
    return re.sub(f"[^{SEPARATORS}]+", lambda word: "0" if _is_entry(word[0]) else "x", line)


def _separator(text: str) -> str:
    """Sniff the most typical run of numbers, since titles, labels and notes would mislead."""
    weights: Counter[str] = Counter()
    for line in text.split("\n"):
        runs = (run.rstrip(SEPARATORS) for run in outline(line).split("x"))
        longest = max(runs, key=lambda run: run.count("0"))
        weights[longest] += longest.count("0") ** 2
    # Of the marks before the first number, all but the last belong to the label.
    sample = re.sub("^[^0]*([^0 ])", r"\1", weights.most_common(1)[0][0][-200:])
    # Where spaces alone part two numbers, a comma between digits is a decimal comma.
    if re.search("0 +0", sample):
        sample = sample.replace("0,0", "0")
    marks = set(sample) - {"0"}
    if len(marks) < 2:
        return marks.pop() if marks else "\t"  # A single column has no separator to find.
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    return sniffer.sniff(sample, SEPARATORS).delimiter


def _separated_lines(text: str, separator: str) -> Iterator[list[str]]:
    lines = (line.rstrip(" \n") + "\n" for line in io.StringIO(text))
    count = 0
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            count += 1
            yield cells
    except csv.Error as error:
        raise TableRefusal(
            f"Row {count + 1} cannot be split into cells ({error}). Check its quotation marks."
        ) from None


def _spaced_lines(text: str) -> Iterator[list[str]]:
    """Spaces cannot mark an empty corner or the end of a label, but alignment can."""
    columns = start = 0
    for line, below in pairwise([*text.split("\n"), ""]):
        cells = _spaced(line)
        # A number one space after a label, and left of the whole header, belongs to the label.
        if len(cells) == columns + 2 and re.match(r"\D*?[^\d\s] \d++ ", line[:start]):
            yield [f"{cells[0]} {cells[1]}", *cells[2:]]
        elif not columns and _leaves_corner(line, cells, below):
            columns, start = len(cells), len(line) - len(line.lstrip())
            yield ["", *cells]
        else:
            yield cells


def _leaves_corner(line: str, cells: list[str], below: str) -> bool:
    """Whether the line is a header with nothing above the first cell of the line below."""
    if not (first := re.match(r"\s*+\S++", below)) or len(cells) < 2:
        return False
    under = _spaced(below)
    if len(under) <= len(cells) or not _is_entry(under[-1]):
        return False
    if line.startswith('"'):  # As R writes it.
        return below.startswith('"') and len(under) == len(cells) + 1
    is_aligned = "  " in line.strip() or all(map(_is_entry, cells))
    return is_aligned and line[: first.end()].isspace()


def _spaced(line: str) -> list[str]:
    """Split at spaces, but keep together the words of a label."""
    line = line.strip()
    if '"' not in line:
        aligned = re.split(r"\s{2,}", line)
        if len(aligned) > 1 and not any(_is_entry(piece.split()[0]) for piece in aligned):
            return aligned
    words = [a or b for a, b in re.findall(r'"([^"]*+)"|(\S++(?:\s%)?)', line)]
    first = next((index for index, word in enumerate(words) if _is_entry(word)), 0)
    return [" ".join(words[:first]), *words[first:]] if first > 1 else words


def _is_entry(word: str) -> bool:
    return is_entry((word if word.isascii() else word.translate(_SHOW)).strip())
