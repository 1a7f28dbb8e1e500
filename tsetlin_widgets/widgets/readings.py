"""The key numbers and the sentences that several explorers share."""

import math
import re

import numpy as np

from ..exact import MAX_PLAYS, Horizon, LongRun
from ..plots.style import count, counted, signed
from ..setups import Setup
from ..studies.analysis import Analysis
from .playback import Playback
from .scene import PENDING, Card

TOLERANCE = 0.01
NONE = "—"


def number_card(label: str, value: float | None, note: str, tone: str = "") -> Card:
    if value is None:
        return Card(label, NONE, note)
    return Card(label, signed(value), note, tone, signed(value, 12))


def exact_card(analysis: Analysis, player: int | None = 0, label: str | None = None) -> Card:
    job = analysis.payoff(player or 0)
    label = label or f"Exact {analysis.symbol}"
    if not job.done:
        return Card(label, PENDING, "being worked out", "exact")
    note = "no exact result" if job.refusal else "long-run payoff per play"
    return number_card(label, analysis.payoff(player).value, note, "exact")


def simulated_card(playback: Playback, player: int | None = 0, label: str = "Simulated") -> Card:
    run = playback.run
    if run is None:
        return Card(label, NONE, "too large to simulate live")
    if playback.behind:
        return Card(label, PENDING, f"replaying up to play {playback.reached:,}", "simulated")
    note = f"{counted(run.runs, 'run')} of {counted(run.plays, 'play')}"
    if not run.plays:
        return Card(label, NONE, note)
    mean = run.payoff(player).mean()
    error = f" ± {run.standard_error(player):.4f}" if run.runs > 1 else ""
    return Card(label, signed(mean) + error, note, "simulated", "mean ± standard error")


def chance_card(analysis: Analysis) -> Card:
    return number_card("Chance W₀", analysis.system.chance(), "actions picked at random")


def against_chance(analysis: Analysis, player: int | None = 0) -> tuple[str, str]:
    """Whether the system is expedient, as a verdict and the rest of a sentence."""
    payoff = analysis.payoff(player).value
    if payoff is None:
        return ("Simulation only.", "") if analysis.payoff().refusal else ("Working out W…", "")
    gain = payoff - analysis.system.chance()
    if abs(gain) < 1e-13:
        return "Not expedient:", "it does exactly as well as chance."
    amount = f"{abs(gain):.3f}" if abs(gain) >= 0.001 else "less than 0.001"
    if gain > 0:
        return "Expedient:", f"it beats chance by {amount}."
    return "Not expedient:", f"it falls short of chance by {amount}."


def waiting(analysis: Analysis, player: int | None = 0) -> int | None:
    """A round count of plays from which on the expected average is near W, once that is known."""
    job, payoff = analysis.horizon(player), analysis.payoff(player).value
    if not job.done or job.value is None or payoff is None:
        return None
    return job.value.settles(payoff, TOLERANCE)


def is_stuck(analysis: Analysis, setup: Setup, player: int | None = 0) -> bool:
    """Whether the whole exact expectation is known, and still far from W at the horizon."""
    job = analysis.horizon(player)
    if not job.done or job.value is None or analysis.payoff(player).value is None:
        return False
    whole = job.value.steps.max(initial=0) == MAX_PLAYS
    return whole and (waiting(analysis, player) or math.inf) > setup.horizon


def caveats(analysis: Analysis, setup: Setup, player: int | None = 0) -> str:
    """How long W takes to show, and whatever else keeps the runs from it."""
    payoff, horizon = analysis.payoff(player or 0), analysis.horizon(player)
    if payoff.refusal:
        # The rest of the message is advice for code.
        return re.split(r"[:.](?= )", str(payoff.refusal))[0] + "."
    said = []
    if ends := endings(analysis.long_run().value):
        said.append(f"The outcome depends on the start: single runs tend, {ends}. W is their mean.")
    if horizon.refusal:
        said.append("The system has too many states for an exact curve.")
    elif horizon.done and horizon.value is not None and payoff.done:
        said.append(_wait(analysis, setup, player, horizon.value))
    return " ".join(said)


def endings(long_run: LongRun | None) -> str:
    """The range of payoffs that runs end with, for the first player who has one; else nothing."""
    if long_run is None or not long_run.is_lottery:
        return ""
    payoffs = long_run.ending_payoffs
    seat = int(np.argmax(np.ptp(payoffs, axis=0) > 1e-9))
    low, high = signed(payoffs[:, seat].min(), 3), signed(payoffs[:, seat].max(), 3)
    return f"for player {seat + 1}, to anything from {low} to {high}"


def _wait(analysis: Analysis, setup: Setup, player: int | None, horizon: Horizon) -> str:
    reach, plays = int(horizon.steps[-1]), waiting(analysis, player)
    if reach < MAX_PLAYS:
        gap = abs(horizon.mean[-1] - (analysis.payoff(player).value or 0))
        short = f", still {gap:.2f} from W" * bool(gap > TOLERANCE)
        return (
            f"The exact curve stops at {counted(reach, 'play')}{short}: with over "
            f"{analysis.limits.doubling_states} states, it has to be worked out play by play."
        )
    near = f"expected average comes within {TOLERANCE} of {analysis.symbol}"
    if not is_stuck(analysis, setup, player):
        return f"The {near} by play {count(plays or 1)}."
    when = f"by play {count(plays)}" if plays else f"after more than {count(MAX_PLAYS)} plays"
    soon = plays is not None and plays <= 10 * setup.horizon
    return f"The runs {'end' if soon else 'are stuck'} short of W: the {near} only {when}."
