"""Automata made for a medium: the best with sure moves and no trap, and one near the bound.

A mirror-symmetric automaton is known from its half that plays one action. Each arrow of the half
leads to one of the half's states (the *skeleton*), and either stays or *crosses* to that state's
mirror image. States outside the closed class earn nothing, and a small automaton grows without
any change of behaviour by splitting a state. So it is enough to try the skeletons in which every
state leads to every other, each in one numbering, with every choice of crossings.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from .. import checks
from ..checks import Floats, Ints, Refusal
from ..games import Game
from ..learners import Diagram, automaton, linear
from ..numerics.work import Work
from ..theory.memory_bound import odds_of_two, strongest_evidence

MAX_SEARCH_STATES = 8
MAX_LINE_STATES = 100_000
# Automata solved at once: a few milliseconds' worth.
_BATCH = 2_048
# A rival must win by more than rounding, so that ties go the same way on every machine.
_MARGIN = 1 - 1e-12


def best_automaton(medium: Game, states: int, *, progress: bool = True) -> Diagram:
    """The automaton that gains most in a `medium` of two actions, and so in its mirror image.

    It is the best of all mirror-symmetric automata with 2, 4, 6 or 8 `states`, sure moves and one
    closed class. A tie goes to Tsetlin's L. A search that lasts shows its `progress`.
    """
    from tqdm.auto import tqdm

    search = search_automata(medium, states)
    shape = "Searching {percentage:3.0f}%|{bar}| {remaining} left"
    with tqdm(total=1, disable=not progress, leave=False, delay=0.1, bar_format=shape) as bar:
        try:
            while True:
                bar.update(next(search) - bar.n)
        except StopIteration as end:
            return end.value


def search_automata(medium: Game, states: int) -> Work[Diagram]:
    """`best_automaton` in slices, each of which yields the fraction that is done."""
    odds = sorted(odds_of_two(medium), key=lambda own: (-own[1], own[0]))
    states = checks.whole("states", states, 2, 10**15)
    if states > MAX_SEARCH_STATES:
        raise Refusal(
            f"The search tries every automaton, which it can do for up to {MAX_SEARCH_STATES} "
            f"states, but not for {states:,}.",
            "For more, cover_hellman_bound says what none can beat.",
        )
    if states % 2:
        raise Refusal(
            f"A mirror-symmetric automaton has an even number of states, and {states} is odd.",
            f"Use states={states - 1} or states={states + 1}.",
        )
    return _search(np.array(odds), states // 2)


def _search(odds: Floats, half: int) -> Work[Diagram]:
    """A candidate is the targets of its half's arrows, `[2 * state + won]`."""
    best = linear(2, half).tables.targets[: 2 * half]
    # Where an action never loses, L stays in its deepest state, so that one must come first.
    reverse = np.arange(2 * half).reshape(2, half)[:, ::-1].ravel()
    upside_down = reverse[best.reshape(half, 2)[::-1].ravel()]
    least = _odds_against(np.array([best, upside_down]), odds).min()
    crossings = half * np.indices((2,) * 2 * half).reshape(2 * half, -1).T
    skeletons, count = _skeletons(half), _BATCH // len(crossings)
    for first in range(0, len(skeletons), count):
        yield first / len(skeletons)
        candidates = (skeletons[first : first + count, None] + crossings).reshape(-1, 2 * half)
        against = _odds_against(candidates, odds)
        if against.min() < _MARGIN * least:
            least = against.min()
            best = candidates[np.argmax(_MARGIN * against <= least)]
    return _whole_automaton(best.reshape(half, 2))


@cache
def _skeletons(half: int) -> Ints:
    skeletons = np.array(list(_numbered_as_met((), 1, half)))
    # State 0 leads to all the others, so they need only lead back to it.
    returns = np.tile(np.arange(half) == 0, (len(skeletons), 1))
    for _ in range(half):
        returns |= np.take_along_axis(returns, skeletons, 1).reshape(-1, half, 2).any(axis=2)
    return skeletons[returns.all(axis=1)]


def _numbered_as_met(targets: tuple[int, ...], met: int, half: int) -> Iterator[tuple[int, ...]]:
    """Every way to go on from the first arrows' `targets`. A new state takes the next number."""
    if len(targets) == 2 * half:
        yield targets
    elif len(targets) < 2 * met:
        for target in range(min(met + 1, half)):
            yield from _numbered_as_met((*targets, target), max(met, target + 1), half)


def _odds_against(candidates: Ints, odds: Floats) -> Floats:
    """Each candidate's time on the worse action over its time on the better, which is the first.

    This is Grassmann–Taksar–Heyman elimination, on all at once. It gives infinity unless every
    state leads to state 0, which means one closed class with state 0 in it.
    """
    count, states = candidates.shape
    half, each = states // 2, np.arange(count)
    rates = np.zeros((states, states, count))
    for state in range(states):
        action, own = divmod(state, half)
        for won in (0, 1):
            targets = (candidates[:, 2 * own + won] + action * half) % states
            rates[state, targets, each] += odds[action, won]
    weights, is_sound = np.ones((states, count)), np.ones(count, bool)
    with np.errstate(all="ignore"):
        for k in range(states - 1, 0, -1):
            leaving = rates[k, :k].sum(axis=0)
            is_sound &= leaving > 0
            rates[:k, k] /= leaving
            rates[:k, :k] += rates[:k, k, None] * rates[k, :k]
        for k in range(1, states):
            weights[k] = (weights[:k] * rates[:k, k]).sum(axis=0)
        against = weights[half:].sum(axis=0) / weights[:half].sum(axis=0)
    return np.where(is_sound & np.isfinite(against), against, np.inf)


def _whole_automaton(targets: Ints) -> Diagram:
    """From a half's `targets[state, won]`. Like levels, its states are numbered by how soon they
    can leave their action, and it starts in the first that the other action leads to."""
    half = len(targets)
    distance = np.append(np.full(half, half + 1), np.zeros(half, int))
    for _ in range(half):
        distance[:half] = 1 + distance[targets].min(axis=1)
    order = np.argsort(distance[:half], kind="stable")
    renamed = np.argsort(np.append(order, order + half))
    own = renamed[targets[order]]
    on_loss, on_win = np.concatenate([own, (own + half) % (2 * half)]).T
    entry = own[own >= half].min()
    return automaton(
        action_of=np.repeat([0, 1], half),
        on_win=on_win,
        on_loss=on_loss,
        initial=[entry - half, entry],
        name=f"Best of {2 * half} states",
    )


def cover_hellman(medium: Game, states: int, rarity: float = 0.001) -> Diagram:
    """A line of `states` that nears Cover and Hellman's bound as `rarity` tends to 0.

    Each end stands for an action, and the states between draw either. It heeds only the outcome
    that says more in this `medium`, stepping away from an action that loses or towards one that
    wins. An end is left only `rarity` times as readily, and the wait grows in proportion.
    It is mirror-symmetric, so it does not know which action is the better.
    """
    heeds_wins = strongest_evidence(medium).won
    last = checks.whole("states", states, 2, MAX_LINE_STATES) - 1
    rarity = checks.number("rarity", rarity, 1e-12, 0.5)
    towards = 1 if heeds_wins else -1
    action_of: list[Any] = [{0: 0.5, 1: 0.5}] * (last + 1)
    heeded: list[Any] = [[{at - towards: 1}, {at + towards: 1}] for at in range(last + 1)]
    for action, (end, inner) in enumerate([(0, 1), (last, last - 1)]):
        if heeds_wins:
            # Only a win of the other action speaks against an end, so it must try that one.
            action_of[end] = {action: 1 - rarity, 1 - action: rarity}
            heeded[end] = [{end if drawn == action else inner: 1} for drawn in (0, 1)]
        else:
            action_of[end], heeded[end] = action, {end: 1 - rarity, inner: rarity}
    ignored = list(range(last + 1))
    return automaton(
        action_of=action_of,
        on_win=heeded if heeds_wins else ignored,
        on_loss=ignored if heeds_wins else heeded,
        initial=[last // 2, last - last // 2],
        name="Cover–Hellman",
    )
