"""Matrices as programs and papers write them: nested lists, MATLAB, R and LaTeX."""

import re

from .refusals import TableRefusal

_CODE = re.compile(
    r"\s*+(?:\w++ *+= *+)?(?P<call>[\w.]++\()?(?P<lists>[\[({].*?[\])}])"
    r"""(?:,\s*+\w++=[\w.'":]++)*+(?(call)\));?\s*+""",  # Such as dtype=float32.
    re.DOTALL,
)
_START_OF_CODE = re.compile(r"\[\s*+\[\s*+[-\d.(]|(?:^|= ?)\[[-\d.,/ ]++;[-\d.,/; ]++\]['.;]", re.M)
_INNERMOST_LIST = re.compile(r"\[([^\[\]]*+)\]")
_LONG_TUPLE = re.compile(r"\(((?:[^(),]++,\s){2}[^()]++)\)")
_NUMPY_SCALAR = re.compile(r"np\.(?:float|int)\d++\(([^()]*+)\)")
_R_POSITION = re.compile(r"\[,(\d++)\]|^ *+\[(\d++),\]", re.M)
_COMMON_FACTOR = re.compile(r"^\s?[ \t]*+(\d[-+\d.eE]*+) *+\*[ \t]*+$", re.M)

_LATEX_TABLE = re.compile(
    r"\\begin\{(?:[a-zA-Z]{0,5}matrix\}|(?:array|tabular)\}\{(?:[^{}]|\{[^{}]*+\})*+\})"
)
_LATEX_ARGUMENT = r"\{([^{}]*+)\}"
_LATEX_PLAIN = [
    (r"(?<!\\)%.*|\\(?:hline|(?:top|mid|bottom)rule|left|right)\b|(?<!\\)\$", ""),
    (r"\\c(?:line|midrule)\{[-\d]*+\}|(?<!\\)\\[,;! ]", ""),
    (r"\\(?:text(?:bf|it)?|math(?:bf|rm)|emph|underline)" + _LATEX_ARGUMENT, r"\1"),
    (r"(?<!\d)\\[dt]?frac(?:" + _LATEX_ARGUMENT * 2 + r"|(\d)(\d))", r"\1\3/\2\4"),
    (r"\\multi(?:column|row)\{\d++\}(?:\{[^{}]*+\}|\*)" + _LATEX_ARGUMENT, r"\1"),
]
_LATEX_SURROUNDINGS = re.compile(
    r"\\(?:begin|end|caption|label)\{[^{}]*+\}(?:\[[!a-zA-Z]*+\])?|\\centering|\\[\[\]()]"
    r"|^[^=\n]{0,20}=|[\s.,()\[\]]",
    re.M,
)


def unbracketed(text: str) -> str:
    """A matrix from Python, JSON, MATLAB, R or Mathematica as one row to a line.

    Other text comes back unchanged.
    """
    if factor := _COMMON_FACTOR.search(text):
        raise TableRefusal(
            f"The line “{factor[1][:20]} *” multiplies every number, and MATLAB rounded them to "
            "print it. Paste what mat2str gives for the matrix."
        )
    text = _R_POSITION.sub(r"\1\2", _NUMPY_SCALAR.sub(r"\1", text))
    lines = _matrix_lines(text)
    if lines is None and _START_OF_CODE.search(text):
        raise TableRefusal(
            "The code is not one plain matrix. Paste one alone, like [[1, 0], [0, 1]], with "
            "nothing left to compute. For two matrices, write a pair in each cell, like (3, 0)."
        )
    return text if lines is None else lines


def _matrix_lines(text: str) -> str | None:
    if not (code := _CODE.fullmatch(text)):
        return None
    # Round brackets with two numbers stay, since they may be a pair.
    lists = _LONG_TUPLE.sub(r"[\1]", code["lists"]).replace("{", "[").replace("}", "]")
    lists = re.sub(r"\A\((?=\s*+[\[(])(.*)\)\Z", r"[\1]", lists, flags=re.DOTALL)
    rows, rest = _INNERMOST_LIST.findall(lists), _INNERMOST_LIST.sub("", lists)
    if re.search(r"[^\[\],\s]", rest):
        return None
    if rest.count("[") > 1:
        raise TableRefusal(
            "The lists are nested three deep, so they may hold two matrices or a matrix of pairs. "
            "Write each pair in round brackets, like [[(3, 3), (0, 5)], [(5, 0), (1, 1)]]."
        )
    if not rest:
        return re.sub(r";\s*", "\n", rows[0])
    if "[" in rest or rest.count("\n") >= len(rows) - 1:
        return "\n".join(" ".join(row.split()) for row in rows)
    return None


def latex_lines(text: str) -> list[list[str]]:
    """The cells of the one matrix, array or tabular in `text`."""
    for markup, plain in _LATEX_PLAIN:
        text = re.sub(markup, plain, text)
    before, *tables = _LATEX_TABLE.split(text)
    inside, *after = re.split(r"\\end\{\w*+\}", "".join(tables), maxsplit=1)
    if len(tables) != 1 or _LATEX_SURROUNDINGS.sub("", before + "".join(after)):
        raise TableRefusal(
            "The LaTeX must be one matrix, array or tabular, with no factor or text around it. "
            "Paste only that, from its \\begin to its \\end."
        )
    return [
        [re.sub(r"\\([%&$_#])", r"\1", cell) for cell in re.split(r"(?<!\\)&", line)]
        for line in re.split(r"\\\\(?:\[[\d.]++[a-z]{2}\])?", inside)
    ]
