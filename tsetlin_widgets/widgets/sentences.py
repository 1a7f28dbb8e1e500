"""The sentences that several tabs share. Each claims only what was computed."""

import math

import numpy as np

from ..exact import MAX_PLAYS, LongRun
from ..plots.style import count, counted, signed
from ..studies.analysis import Analysis
from ..system import TOLERANCE
from .results import Results

_MOST_ENDINGS_NAMED = 3
_SAME_ENDING = 1e-9
_FAR = 5 * TOLERANCE


def against_chance(analysis: Analysis, player: int | None = 0) -> tuple[str, str]:
    """Whether the system is expedient, as a verdict and the rest of a sentence."""
    job = analysis.payoff(player)
    if job.value is None:
        return ("Simulation only.", "") if job.refusal else ("Working out W…", "")
    gain = job.value - analysis.system.chance(player)
    if abs(gain) < 1e-13:
        return "Not expedient:", "it does as well as chance, to twelve decimals."
    amount = f"{abs(gain):.3f}" if abs(gain) >= 0.001 else "less than 0.001"
    if gain > 0:
        return "Expedient:", f"it beats chance by {amount}."
    return "Not expedient:", f"it falls short of chance by {amount}."


def waiting(analysis: Analysis, player: int | None) -> float | None:
    """The plays until W shows, once that is known: infinite if they are too many to count."""
    job = analysis.waiting_time(player)
    return None if not job.done or job.refusal else job.value or math.inf


def caveats(analysis: Analysis, player: int | None, horizon: int) -> list[str]:
    """How long W takes to show, and whatever else keeps the runs from it."""
    payoff, expected = analysis.payoff(player), analysis.horizon(player)
    if payoff.refusal:
        return [payoff.refusal.cause]
    said = []
    if ends := endings(analysis.long_run().value):
        weighed = "W weighs each by its chance."
        said.append(f"The outcome depends on the start: single runs tend{ends}. {weighed}")
    if expected.refusal:
        return [*said, "The system has too many states for an exact curve."]
    if payoff.value is None:
        return said
    if not expected.done or expected.value is None:
        said.append("The exact curve is still being worked out.")
    elif (reach := int(expected.value.steps[-1])) < MAX_PLAYS:
        gap = abs(expected.value.mean[-1] - payoff.value)
        short = f", still {gap:.2f} from W" * bool(gap > TOLERANCE)
        said.append(
            f"The exact curve stops at {counted(reach, 'play')}{short}: with over "
            f"{analysis.limits.doubling_states} states, it has to be worked out play by play."
        )
    elif (plays := waiting(analysis, player)) is not None:
        said.append(_wait(plays, horizon, analysis.symbol, _whose(analysis, player)))
    return said


def shortfall(results: Results, player: int | None) -> str:
    """Where no whole exact curve says when W will show, only the runs can say that it has not."""
    analysis, run = results.analysis, results.played
    payoff, curve = analysis.payoff(player).value, analysis.horizon(player).value
    if run is None or payoff is None or (curve is not None and MAX_PLAYS in curve.steps):
        return ""
    return "The runs are far from W." * bool(abs(run.payoff(player).mean() - payoff) > _FAR)


def _whose(analysis: Analysis, player: int | None) -> str:
    """Only in a zero-sum game do two players have to wait equally long."""
    game = analysis.system.game
    is_one_of_several = player is not None and game.players > 1 and not game.is_zero_sum
    return f" of player {(player or 0) + 1}" * is_one_of_several


def _wait(plays: float, horizon: int, symbol: str, whose: str) -> str:
    near = f"expected average{whose} stays within {TOLERANCE} of {symbol}"
    if plays <= horizon:
        return f"The {near} from play {plays:,} on."
    when = (
        f"from play {plays:,} on" if plays < math.inf else f"after {count(MAX_PLAYS)} plays or more"
    )
    fate = "end" if plays <= 10 * horizon else "are stuck"
    return f"The runs {fate} short of W: the {near} only {when}."


def endings(long_run: LongRun | None) -> str:
    """The payoffs that runs end with, for the first player who has several; else nothing."""
    if long_run is None or not long_run.is_lottery:
        return ""
    payoffs = long_run.ending_payoffs
    player = int(np.argmax(np.ptp(payoffs, axis=0) > _SAME_ENDING))
    ordered = np.sort(payoffs[:, player])
    values = ordered[np.diff(ordered, prepend=-np.inf) > _SAME_ENDING]
    named = values if len(values) <= _MOST_ENDINGS_NAMED else values[[0, -1]]
    # As many decimals as tell them apart.
    decimals = max(3, math.ceil(-math.log10(np.diff(named).min(initial=1))))
    *lower, highest = (signed(value, decimals) for value in named)
    whose = f", for player {player + 1}," * (len(long_run.occupancy) > 1)
    if len(named) < len(values):
        return f"{whose} to one of {len(values):,} values from {lower[0]} to {highest}"
    return f"{whose} to {' or '.join(filter(None, [', '.join(lower), highest]))}"


def latest_play(results: Results) -> str:
    """What happened in the latest play of the first run."""
    run, game = results.played, results.system.game
    if run is None or game.players > 2:
        return ""
    trace = run.trace([run.plays])
    told = [
        f"action {game.label(player, action)}, {'win' if won else 'loss'}"
        for player, (action, won) in enumerate(zip(trace.actions[0], trace.won[0], strict=True))
    ]
    if game.players == 2:
        told = [f"player {player + 1}: {own}" for player, own in enumerate(told)]
    return f"Play {run.plays:,} of run 1 · {' · '.join(told)}"
