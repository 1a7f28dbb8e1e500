"""Text as a grid: CSV, TSV, spaced columns, Markdown, or a matrix pasted from code."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from .cell_rows import Row, check_size, grid
from .entries import is_entry, plain

# In order of preference: a comma or a space beside any of the others belongs to a cell.
SEPARATORS = "\t;|, "
# A few accents cannot tell one code page from another, so only the commonest is offered.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]

_SEPARATOR_LINE = re.compile(r'\A"?sep=([^\w\n"])"?.*', re.IGNORECASE)
_COMMENT_OR_RULE = re.compile(r"^ *+(?:#++(?: .*)?|```.*|(?=.*?(?:--|==))[-=+|: ]++)$", re.M)
_BRACKETED_PAIR = re.compile(r"[(\[][-−–+\d.,;/%eE ]{3,100}+[)\]]")
_CODE = re.compile(r"\s*+(?:\w++ *+= *+)?(?:[\w.]++\()?(\[.*\])\)?;?\s*", re.DOTALL)
_INNERMOST_LIST = re.compile(r"\[([^\[\]]*+)\]")
# While a line is split, private-use characters stand in for the separators inside a pair.
_HIDE = str.maketrans(",; ", "\ue000\ue001\ue002")
_SHOW = str.maketrans("\ue000\ue001\ue002", ",; ")


def decode(content: bytes) -> str:
    import chardet

    encoding = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)
    return content.decode(encoding["encoding"] or "utf-8", errors="replace")


def text_grid(text: str) -> tuple[list[Row], str]:
    """The rows of `text`, and the separator of their cells."""
    if re.search(r"[\x00-\x08]", text):
        raise ValueError("The file is neither text nor an xlsx workbook. Save it as CSV or xlsx.")
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    check_size(text.count("\n"))
    declared = _SEPARATOR_LINE.match(text)
    # Lines are emptied, not removed, so that messages count them as an editor does.
    text = _unbracketed(_COMMENT_OR_RULE.sub("", _SEPARATOR_LINE.sub("", text)))
    text = _BRACKETED_PAIR.sub(lambda pair: pair[0].translate(_HIDE), text)
    separator = declared[1] if declared else _separator(text)
    lines = _split(text, separator)
    return grid([cell.translate(_SHOW) for cell in line] for line in lines), separator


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
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    # A single column has no separator to find.
    return sniffer.sniff(sample, SEPARATORS).delimiter if sample.strip("0") else "\t"


def _unbracketed(text: str) -> str:
    """A matrix from Python, NumPy, JSON or MATLAB as one row to a line; other text unchanged."""
    if not (code := _CODE.fullmatch(text)):
        return text
    rows, rest = _INNERMOST_LIST.findall(code[1]), _INNERMOST_LIST.sub("", code[1])
    if re.search(r"[^\[\],\s]", rest):
        return text
    if rest.count("[") > 1:
        raise ValueError(
            "The lists are nested three deep, so they may hold two matrices or a matrix of pairs. "
            "Write each pair in round brackets, like [[(3, 3), (0, 5)], [(5, 0), (1, 1)]]."
        )
    if not rest:
        return re.sub(r";\s*", "\n", rows[0])
    if "[" in rest or rest.count("\n") >= len(rows) - 1:
        return "\n".join(" ".join(row.split()) for row in rows)
    return text


def _split(text: str, separator: str) -> Iterator[list[str]]:
    if separator == " ":
        yield from map(_spaced, text.split("\n"))
        return
    lines = (line.rstrip(" \n") + "\n" for line in io.StringIO(text))
    count = 0
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            count += 1
            yield cells
    except csv.Error as error:
        raise ValueError(
            f"Row {count + 1} cannot be split into cells ({error}). Check its quotation marks."
        ) from None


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
    return is_entry(word.translate(_SHOW).strip())
