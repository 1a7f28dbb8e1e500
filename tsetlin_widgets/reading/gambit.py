"""Gambit's .nfg files, as its manual defines them under "Game representation formats"."""

import re

from .cell_rows import Cell, check_size
from .entries import parse_number
from .layout import Table
from .refusals import TableRefusal

_STRING = r'"(?:[^"\\]|\\.)*+"'
_STRINGS = rf"\{{((?:\s*+{_STRING})*+)\s*+\}}\s*+"
_START = re.compile(rf"\s*+NFG\s++1\s++[RD]\s*+{_STRING}\s*+{_STRINGS}", re.DOTALL)
_ACTIONS = re.compile(
    rf"\{{\s*+(?:(\d{{1,9}})\s++(\d{{1,9}})\s*+|{_STRINGS}{_STRINGS})\}}\s*+(?:{_STRING})?\s*+",
    re.DOTALL,
)
_OUTCOME = re.compile(rf'\{{\s*+{_STRING}([^{{}}"]*+)\}}', re.DOTALL)
_OUTCOMES = re.compile(rf"\{{(?:\s*+{_OUTCOME.pattern})*+\s*+\}}", re.DOTALL)


def is_gambit(text: str) -> bool:
    return bool(re.match(r"\s*+[NE]FG\s++\d\s++[RD]\b", text))


def gambit_table(text: str) -> Table:
    """A game of two players, in the payoff form or the outcome form."""
    if not (start := _START.match(text)):
        raise TableRefusal(
            "The Gambit file does not begin as a strategic game does. Export the game as .nfg."
        )
    if (players := len(_strings(start[1]))) != 2:
        raise TableRefusal(f"The Gambit file is for {players:,} players, but a table holds two.")
    if not (actions := _ACTIONS.match(text, start.end())):
        raise _damaged("it does not list the strategies of both players")
    labels = [_strings(own or "") for own in actions.group(3, 4)]
    height, width = map(int, actions.group(1, 2)) if actions[1] else map(len, labels)
    check_size(height * width)
    payoffs = _payoffs(text[actions.end() :])
    if not payoffs or len(payoffs) != 2 * height * width:
        raise _damaged(
            f"it gives {len(payoffs):,} payoffs, but {height:,}×{width:,} strategies need "
            f"{2 * height * width:,}"
        )
    # The first player's strategy changes fastest.
    pairs = [f"({a}, {b})" for a, b in zip(payoffs[::2], payoffs[1::2], strict=True)]
    return Table(
        [
            [Cell(row + 1, column, pair) for column, pair in enumerate(pairs[row::height], 1)]
            for row in range(height)
        ],
        [Cell(row, 0, label) for row, label in enumerate(labels[0], 1)],
        [Cell(0, column, label) for column, label in enumerate(labels[1], 1)],
    )


def _strings(text: str) -> list[str]:
    return [re.sub(r'\\(["\\])', r"\1", found[1:-1]) for found in re.findall(_STRING, text, re.S)]


def _payoffs(body: str) -> list[str]:
    """Both players' payoffs for each cell in turn."""
    if not (listed := _OUTCOMES.match(body)):
        return _numbers(body)
    outcomes = {str(i): _numbers(own) for i, own in enumerate(_OUTCOME.findall(listed[0]), 1)}
    outcomes["0"] = ["0", "0"]  # The null outcome.
    chosen = body[listed.end() :].split()
    for number in chosen:
        if len(outcomes.get(number, ())) != 2:
            raise _damaged(f"it has no outcome {number[:20]} with two payoffs")
    return [payoff for number in chosen for payoff in outcomes[number]]


def _numbers(text: str) -> list[str]:
    words = text.replace(",", " ").split()
    for word in words:
        if parse_number(word) is None:
            raise _damaged(f"{word[:20]!r} stands where a payoff belongs")
    return words


def _damaged(why: str) -> TableRefusal:
    return TableRefusal(f"The Gambit file is damaged: {why}. Save it again from Gambit.")
