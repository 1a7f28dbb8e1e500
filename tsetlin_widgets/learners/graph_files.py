"""A state graph as TikZ and as DOT. Wins are solid, losses dashed, and starting states bold.

Names are the user's own text, so nothing in them may act as a command.
"""

import cmath
import math
from collections import defaultdict
from typing import Any

from ..checks import Refusal
from .arrow_labels import arrow_label, chance_text
from .state_lines import lines_of

# More might not fit within the largest length that TeX can hold.
MAX_TIKZ_STATES = 100
_DIGITS = 4
_LONGEST_UNFOLDED = 12
# In steps between states. TikZ's own bends overflow on a long way.
_LONGEST_BEND = 8
# A longer line of states would have to shrink until nobody could read it.
_MOST_IN_ONE_ROW = 8

_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")
_TEX = _CONTROLS | str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "{}$&#%_"},
        # Braces keep these from joining their neighbours in a dash or a quotation mark.
        **{sign: f"{sign}{{}}" for sign in "-,"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "'": r"\textquotesingle{}",
        '"': r"\texttt{\char34}",
    }
)
_DOT = _CONTROLS | str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})


def dot(diagram: Any) -> str:
    def quoted(*lines: str) -> str:
        return '"' + "\n".join(lines).translate(_DOT) + '"'

    graph = diagram.graph()
    lines = ["digraph {", f"  label={quoted(diagram.name)};", "  rankdir=LR;"]
    for state, (name, node) in enumerate(zip(diagram.state_names(), graph, strict=True)):
        bold = ", style=bold" * bool(graph.nodes[node]["initial"])
        lines.append(f"  {state + 1} [label={quoted(name, *_plays(diagram, state))}{bold}];")
    for (source, target, won), texts in _labelled_arrows(diagram).items():
        style = "solid" if won else "dashed"
        label = quoted("win" if won else "loss", *texts)
        lines.append(f"  {source + 1} -> {target + 1} [label={label}, style={style}];")
    return "\n".join([*lines, "}", ""])


def tikz(diagram: Any) -> str:
    if diagram.states > MAX_TIKZ_STATES:
        raise Refusal(
            f"The automaton has {diagram.states:,} states, but a TikZ picture holds at most "
            f"{MAX_TIKZ_STATES}.",
            "Use to_dot, or plots.state_graph.",
        )
    names, places = diagram.state_names(), _places(diagram)
    letters = max(map(len, names))
    pitch = max(2.3, 1.2 + 0.2 * min(letters, _LONGEST_UNFOLDED + 4))
    folded = ", text width=2.1cm" * (letters > _LONGEST_UNFOLDED)
    lines = [
        f"% {diagram.name.translate(_CONTROLS)}",
        r"% Needs \usepackage{tikz}. Wins are solid, losses dashed, and starting states bold.",
        r"\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tikzpicture}}[x={pitch:g}cm, y={pitch:g}cm, >=stealth, semithick, auto,",
        f"    state/.style={{circle, draw, align=flush center, inner sep=1pt{folded}}},",
        "    start/.style={very thick}, win/.style={->}, loss/.style={->, dashed},",
        r"    note/.style={font=\scriptsize, align=center, inner sep=2pt}]",
    ]
    starts = set(map(diagram.initial_state, range(diagram.actions)))
    for state, (at, _) in sorted(places.items()):
        plays = "".join(rf"\\[-2pt]{{\scriptsize {own}}}" for own in _plays(diagram, state))
        lines.append(
            rf"  \node[state{', start' * (state in starts)}] (s{state + 1}) at "
            f"({at.real:z.2f}, {at.imag:z.2f}) {{{{{names[state].translate(_TEX)}}}{plays}}};"
        )
    arrows = _labelled_arrows(diagram)
    for (source, target, won), texts in arrows.items():
        (start, slope), (end, end_slope) = places[source], places[target]
        bend = 60 if won and (source, target, False) in arrows else 30
        if slope != end_slope:
            bend //= 2
        route = _route(end - start, slope + (90 if won else -90), bend)
        note = " node[note] {" + r"\\".join(texts) + "}" if texts else ""
        style = "win" if won else "loss"
        lines.append(rf"  \draw[{style}] (s{source + 1}) {route}{note} (s{target + 1});")
    return "\n".join([*lines, r"\end{tikzpicture}}", ""])


def _route(step: complex, side: float, bend: int) -> str:
    """A loop on one `side`, or a curve that leaves `bend` degrees to the left of straight."""
    if not step:
        return f"to[out={side + 18:.0f}, in={side - 18:.0f}, loop, looseness=6]"
    if abs(step) < _LONGEST_BEND:
        return f"to[bend left={bend}]"
    angle = math.degrees(cmath.phase(step))
    return f".. controls +({angle + bend:.0f}:3) and +({angle + 180 - bend:.0f}:3) .."


def _plays(diagram: Any, state: int) -> list[str]:
    draws = diagram.draws(state)
    if len(draws) == 1:
        return [f"action {action + 1}" for action in draws]
    return [f"{action + 1}: {chance_text(chance, _DIGITS)}" for action, chance in draws.items()]


def _labelled_arrows(diagram: Any) -> dict[tuple[int, int, bool], list[str]]:
    """One arrow for each source, target and outcome, with a line for each way of taking it."""
    chances: dict[tuple[int, int, bool, int | None], float] = defaultdict(float)
    for source, won, target, chance, action in diagram.arrows():
        chances[source, target, won, action] += chance
    arrows: dict[tuple[int, int, bool], list[str]] = defaultdict(list)
    for (source, target, won, action), chance in chances.items():
        arrows[source, target, won] += filter(None, [arrow_label(chance, action, _DIGITS)])
    return dict(arrows)


def _places(diagram: Any) -> dict[int, tuple[complex, float]]:
    """Each state's place, and the slope of its line in degrees. A long line folds in the middle."""
    places = _unfolded(diagram)
    if diagram.states <= _MOST_IN_ONE_ROW or not (diagram.actions == 2 or diagram.draws_actions):
        return places
    line = sorted(places, key=lambda state: places[state][0].real)
    half = len(line) // 2
    gap = 1.5 + min(half, _LONGEST_BEND) / 8
    rows = {0.0: line[:half][::-1], -gap: line[half:]}
    return {own: (complex(x, y), 0) for y, row in rows.items() for x, own in enumerate(row)}


def _unfolded(diagram: Any) -> dict[int, tuple[complex, float]]:
    """Each action has a ray from the middle, clockwise from the left, unless states draw."""
    if diagram.draws_actions:
        return {state: (complex(state), 0) for state in range(diagram.states)}
    graph = diagram.graph()
    state_of = {node: state for state, node in enumerate(graph)}
    inner = 1 / math.sin(math.pi / diagram.actions) if diagram.actions > 2 else 0.5
    places = {}
    for action, line in enumerate(lines_of(graph)):
        angle = 180 - 360 * action / diagram.actions
        for rank, node in enumerate(line):
            at = cmath.rect(inner + rank, math.radians(angle))
            places[state_of[node]] = at, (angle + 90) % 180 - 90
    return places
