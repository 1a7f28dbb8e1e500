"""A small system's chain in fractions.

Games and automata keep floats, from which the fractions that were given are recovered. Two
fractions with denominators up to a million differ by at least 10⁻¹², far more than any rounding.
"""

import dataclasses
import itertools
import math
from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..checks import Floats
from ..games import Game
from ..learners import Diagram
from ..lineup import Lineup
from ..numerics.work import NoExactResult
from .chain import automata_of

MAX_DENOMINATOR = 1_000_000
MAX_FRACTION_STATES = 2_000
MAX_FRACTION_TRANSITIONS = 100_000

# A state, and the action that it has drawn.
Choice = tuple[int, int]
Row = dict[Any, Fraction]


class RationalChain(NamedTuple):
    """The states that can be reached, with the first `seeds` equally likely at the start."""

    seeds: int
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


def rational_chain(lineup: Lineup, player: int | None) -> RationalChain:
    game, automata = lineup.game, automata_of(lineup)
    sizes = [game.regimes, *(automaton.states for automaton in automata)]
    if math.fsum(map(math.log, sizes)) > math.log(MAX_FRACTION_STATES + 0.5):
        raise too_large_for_fractions(f"the limit is {MAX_FRACTION_STATES:,} states")
    many = too_large_for_fractions(f"the limit is {MAX_FRACTION_TRANSITIONS:,} transitions")
    tables = [game.outcome_cells * game.regimes, *(len(own.tables.targets) for own in automata)]
    if max(tables) > MAX_FRACTION_TRANSITIONS:
        raise many

    outcomes, diagrams = _outcomes(game), [own.diagram for own in lineup.players]
    switch = None if game.switch is None else _distributions(game.switch)
    moves = list(map(_moves, diagrams))
    starts = [range(count) for count in game.actions] if lineup.start is None else zip(lineup.start)
    openings = [
        [(diagram.initial_state(action), action) for action in actions]
        for diagram, actions in zip(diagrams, starts, strict=True)
    ]
    states: list[Any] = list(itertools.product(range(game.regimes), *openings))
    number = {state: index for index, state in enumerate(states)}
    chain, transitions = RationalChain(len(states), [], []), 0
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
            if (
                transitions := transitions + math.prod(map(len, branches))
            ) > MAX_FRACTION_TRANSITIONS:
                raise many
            for combination in itertools.product(*branches):
                target, chances = zip(*combination, strict=True)
                if target not in number:
                    number[target] = len(states)
                    states.append(target)
                row[number[target]] += math.prod(chances, start=chance)
        chain.rows.append(row)
        chain.payoffs.append(payoff)
    return chain
