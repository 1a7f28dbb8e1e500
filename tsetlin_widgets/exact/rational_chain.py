"""A small system's chain in fractions.

Games and automata keep floats, from which the fractions that were given are recovered. Two
fractions with denominators up to a million differ by at least 10⁻¹², far more than any rounding.
"""

import dataclasses
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..checks import Floats
from ..games import Game
from ..learners import Diagram
from ..lineup import Lineup
from ..numerics.work import NoExactResult
from .chain import automata_of, diagrams_of

MAX_DENOMINATOR = 1_000_000
MAX_FRACTION_STATES = 2_000
MAX_FRACTION_TRANSITIONS = 100_000

# A state, and the action that it has drawn.
Choice = tuple[int, int]
Row = dict[Any, Fraction]


class RationalChain(NamedTuple):
    """The states that can be reached, by number: the first's chances, and each one's moves."""

    start: Row
    rows: list[Row]
    payoffs: list[Fraction]


def too_large_for_fractions(why: str) -> NoExactResult:
    return NoExactResult(
        f"This system is too large to solve in fractions: {why}.", "Use payoff for a float."
    )


@lru_cache(maxsize=4_096)
def fraction_of(value: float) -> Fraction:
    """The decimal of up to nine digits, or else the simple fraction, that `value` stands for."""
    if float(short := f"{value:.9g}") == value:
        return Fraction(short)
    simple = Fraction(value).limit_denominator(MAX_DENOMINATOR)
    if not simple or abs(simple - Fraction(value)) > 5e-16:
        raise NoExactResult(
            f"This system has or implies the number {value!r}, which is neither a decimal of up "
            f"to nine digits nor a fraction with a denominator up to {MAX_DENOMINATOR:,}.",
            "Give it as one of these, like Fraction(1, 3), or use payoff for a float.",
        )
    return simple


def _distribution(chances: Any) -> list[Fraction]:
    """The greatest is what the others leave, since a float near 1 forgets a tiny remainder."""
    greatest = int(np.argmax(chances))
    others = [fraction_of(float(own)) for at, own in enumerate(chances) if at != greatest]
    return [*others[:greatest], Fraction(1) - sum(others), *others[greatest:]]


def _distributions(table: Floats) -> Floats:
    rows = list(map(_distribution, table.reshape(-1, table.shape[-1])))
    return np.array(rows, object).reshape(table.shape)


def _outcomes(game: Game) -> Floats:
    """`game.outcomes`, by the game's own rule on tables of fractions."""
    exact: dict[str, Any] = {
        name: _distributions(table)
        for name in ("odds", "joint_table", "local_odds")
        if (table := getattr(game.rule, name)) is not None
    }
    if (values := game.rule.shared_values) is not None:
        exact["shared_values"] = np.array(list(map(fraction_of, values.tolist())), object)
    return dataclasses.replace(game.rule, **exact).outcomes(game.actions)


def _moves(diagram: Diagram) -> dict[tuple[Choice, bool], Row]:
    draws = [
        dict(zip(own, _distribution(list(own.values())), strict=True))
        for own in map(diagram.draws, range(diagram.states))
    ]
    arrows = defaultdict(list)
    for arrow in diagram.arrows():
        for action in draws[arrow.source] if arrow.action is None else [arrow.action]:
            arrows[(arrow.source, action), arrow.won].append(arrow)
    moves: dict[tuple[Choice, bool], Row] = {key: defaultdict(Fraction) for key in arrows}
    for key, own in arrows.items():
        chances = _distribution([arrow.probability for arrow in own])
        for arrow, chance in zip(own, chances, strict=True):
            for action, share in draws[arrow.target].items():
                moves[key][arrow.target, action] += chance * share
    return moves


def _numbering(lineup: Lineup, player: int | None, states: list[Any]) -> Callable[[Any], int]:
    """What gives each `(regime, *choices)` its number, and lists the new ones in `states`.

    Like players in a symmetric game may swap places, all but the one whose payoff is sought.
    """
    are_alike = lineup.game.exchangeable and len(set(lineup.players)) == 1
    numbers: dict[Any, int] = {}

    def number(state: Any) -> int:
        if are_alike:
            regime, *others = state
            own = [] if player is None else [others.pop(player)]
            others.sort()
            state = (regime, *others[: player or 0], *own, *others[player or 0 :])
        if state not in numbers:
            if len(states) == MAX_FRACTION_STATES:
                raise too_large_for_fractions(f"the limit is {MAX_FRACTION_STATES:,} states")
            numbers[state] = len(states)
            states.append(state)
        return numbers[state]

    return number


def _require_few(transitions: int) -> None:
    if transitions > MAX_FRACTION_TRANSITIONS:
        raise too_large_for_fractions(f"the limit is {MAX_FRACTION_TRANSITIONS:,} transitions")


def rational_chain(lineup: Lineup, player: int | None) -> RationalChain:
    game = lineup.game
    _require_few(game.outcome_cells * game.regimes)
    for automaton in automata_of(lineup):
        _require_few(2 * automaton.states)
        _require_few(len(automaton.tables.targets))
    outcomes, diagrams = _outcomes(game), diagrams_of(lineup)
    switch = None if game.switch is None else _distributions(game.switch)
    moves = list(map(_moves, diagrams))

    states: list[Any] = []
    number = _numbering(lineup, player, states)
    starts = map(range, game.actions) if lineup.start is None else zip(lineup.start)
    openings = [
        [(diagram.initial_state(action), action) for action in actions]
        for diagram, actions in zip(diagrams, starts, strict=True)
    ]
    seeds = Counter(map(number, itertools.product(range(game.regimes), *openings)))
    start = {state: Fraction(count, seeds.total()) for state, count in seeds.items()}
    chain, transitions = RationalChain(start, [], []), 0
    for regime, *choices in states:
        play = np.ravel_multi_index([action for _, action in choices], game.actions)
        row, payoff = defaultdict[int, Fraction](Fraction), Fraction(0)
        for outcome in np.flatnonzero(outcomes[regime, play]).tolist():
            chance = outcomes[regime, play, outcome]
            wins = [bool(outcome >> shift & 1) for shift in reversed(range(game.players))]
            own = wins if player is None else [wins[player]]
            payoff += chance * (Fraction(2 * sum(own), len(own)) - 1)
            after = [1] if switch is None else switch[regime, play, outcome]
            branches: list[Any] = [[pair for pair in enumerate(after) if pair[1]]]
            branches += [
                table[choice, won].items()
                for table, choice, won in zip(moves, choices, wins, strict=True)
            ]
            transitions += math.prod(map(len, branches))
            _require_few(transitions)
            for combination in itertools.product(*branches):
                target, chances = zip(*combination, strict=True)
                row[number(target)] += math.prod(chances, start=chance)
        chain.rows.append(row)
        chain.payoffs.append(payoff)
    return chain
