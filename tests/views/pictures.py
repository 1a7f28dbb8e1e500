"""The panels of each kind of tab, at their largest and with long labels, and a ruler for them."""

from functools import cache
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg

import tsetlin_widgets as tw
from tsetlin_widgets.numerics.work import LIVE
from tsetlin_widgets.plots import panels
from tsetlin_widgets.plots.board import Panel
from tsetlin_widgets.studies.analysis import Analysis

DIVES = ["Dive left", "Dive right", "Stay in the middle", "Jump high", "Rush out", "Wait"]
LONG = [f"{dive} as the whistle blows" for dive in DIVES]
MOODS = ["calm left", "nervous left", "nervous right", "calm right"]


class Scene(NamedTuple):
    rows: list
    analysis: Analysis
    run: object
    names: list

    @property
    def panels(self):
        return list(chain(*self.rows))


def moody(names=MOODS, slip=0.0):
    on_loss = (1 - slip) * np.eye(4)[[1, 2, 1, 2]] + slip * np.eye(4)
    return tw.automaton(action_of=[0, 0, 1, 1], on_win=[0, 0, 3, 3], on_loss=on_loss, names=names)


def _curves(share=1, height=24, player=0, **options):
    return Panel(panels.Convergence, {"player": player, "horizon": 1000, **options}, share, height)


def _graph(player=0, height=22):
    return Panel(panels.StateGraph, {"player": player}, 1, height)


def _alone(learner, labels=None, rivals=(), names=()):
    system = tw.System(
        tw.medium(win=np.linspace(0.8, 0.35, learner.actions), labels=labels), learner
    )
    first = _graph(0, panels.graph_height(learner.actions))
    if not learner.automaton:
        first = Panel(panels.Probabilities, {"player": 0, "horizon": 1000}, 1, 22)
    lower = [_curves(1.55, 21, rivals=rivals), Panel(panels.Memory, {"rivals": rivals}, 1, 21)]
    return system, [[first], lower], [*(labels or ()), *names]


def _duel(size, labels=None, depth=2):
    payoffs = np.random.default_rng(size).uniform(-1, 1, (size, size)).round(1)
    payoffs[1] = abs(payoffs[1]) / 2 + 0.1
    labels = labels and [labels[:size], [label.swapcase() for label in labels[:size]]]
    system = tw.System(
        tw.zero_sum(payoff=payoffs, labels=labels), *[tw.tsetlin_krylov(size, depth)] * 2
    )
    lower = [
        Panel(panels.Cells, {}, 0.74, 21.5),
        _curves(1.2, 21.5),
        Panel(panels.Memory, {"max_depth": 3}, 1, 21.5),
    ]
    return system, [[_graph(0), _graph(1)], lower], list(chain(*labels or ()))


def _any_game(wins, labels=None):
    size = wins.shape[1]
    game = tw.game(win=wins, labels=labels and [labels[:size]] * 2)
    system = tw.System(game, *[tw.linear(size, 1)] * 2, start=(0, 0))
    row = [Panel(panels.Plays, {}, 1.3, 43.5), _curves(1, 21.75), _curves(1, 21.75, 1)]
    return system, [row], (labels or [])[:size]


def _seasons(labels):
    game = tw.switching_medium(win=0.3 + 0.5 * np.eye(4), switch=0.02, labels=labels[:4])
    rows = [[Panel(panels.Timeline, {}, 1, 19.5)], [_curves(1.25), Panel(panels.Memory, {})]]
    return tw.System(game, tw.linear(4, 3)), rows, labels[:4]


def _crowd():
    system = tw.System(tw.goore([0.3, 0.8, 0.8, 0.3, 0.2, 0.2]), *[tw.linear(2, 1)] * 5)
    lower = [Panel(panels.Votes, {}), _curves(1.2, player=None)]
    return system, [[Panel(panels.Crowd, {}, 1, 19.5)], lower], []


_RIVALS = [tw.tsetlin_krylov(6, 2), tw.krinsky(6, 2), tw.krylov(6, 2), tw.reward_inaction(6, 0.1)]
_STORIES = [f"{mood}, but only after a long losing streak" for mood in MOODS]
_RANDOM = np.random.default_rng(1).uniform(size=(2, 5, 5)).round(1)
_MAKERS = {
    "deep": lambda: _alone(tw.linear(2, 50)),
    "six actions": lambda: _alone(tw.tsetlin_krylov(6, 12), DIVES),
    "six long labels": lambda: _alone(tw.linear(6, 2), LONG, _RIVALS),
    "scheme": lambda: _alone(tw.reward_penalty(6, 0.05), LONG, _RIVALS[:2]),
    "named states": lambda: _alone(moody(slip=0.25), names=MOODS),
    "long state names": lambda: _alone(moody(_STORIES), names=_STORIES),
    "2×2 duel": lambda: _duel(2, DIVES, depth=5),
    "5×5 duel": lambda: _duel(5, DIVES),
    "5×5 duel, long labels": lambda: _duel(5, LONG),
    "nine basins": lambda: _any_game(np.ones((2, 3, 3)), DIVES),
    "25 basins": lambda: _any_game(np.ones((2, 5, 5))),
    "5×5 game": lambda: _any_game(_RANDOM, DIVES),
    "5×5 game, long labels": lambda: _any_game(_RANDOM.round(), LONG),
    "seasons": lambda: _seasons(DIVES),
    "seasons, long labels": lambda: _seasons(LONG),
    "crowd": _crowd,
}
SCENES = list(_MAKERS)


@cache
def scene(name):
    system, rows, names = _MAKERS[name]()
    return Scene(rows, Analysis.of(system, None, LIVE), system.simulate(1000, 4, 1), names)


def lettering(figure, dpi=216):
    """Each text that is really drawn, and its box in points."""
    before, drawn = figure.dpi, {}
    figure.dpi = dpi
    renderer = RendererAgg(1, 1, dpi)
    texts = figure.findobj(lambda own: hasattr(own, "get_fontsize"))
    for text in texts:
        text.draw = lambda _, text=text: drawn.setdefault(text)
    figure.draw(renderer)
    for text in texts:
        vars(text).pop("draw", None)
    shown = (text for text in drawn if text.get_visible() and text.get_text())
    found = [(text, text.get_window_extent(renderer).extents * 72 / dpi) for text in shown]
    figure.dpi = before
    return found


def faults(board):
    """Texts that overlap, leave their panel, or are smaller than 0.8 em."""
    found, em = lettering(board.figure), board.em
    assert len(found) >= 3 * len(board.plots)
    # A text's box has room for ascenders and descenders that it may lack.
    boxes = [(text.get_text(), box + 0.09 * em * np.array([1, 1, -1, -1])) for text, box in found]
    wrong = [f"small: {text}" for text, _ in found if text.get_fontsize() < 0.8 * em - 1e-9]
    frames = [
        em * np.array([x, board.height - y - h, x + w, board.height - y])
        for x, y, w, h in board.frames
    ]
    for text, box in boxes:
        if not any((box[:2] >= own[:2]).all() and (box[2:] <= own[2:]).all() for own in frames):
            wrong.append(f"outside: {text}")
    for (text, box), (other, own) in combinations(boxes, 2):
        if (box[:2] < own[2:]).all() and (own[:2] < box[2:]).all():
            wrong.append(f"overlap: {text} | {other}")
    return wrong


def words(figure):
    """All its text, with the lines joined again."""
    return " ".join(" ".join(text.get_text() for text, _ in lettering(figure)).split())
