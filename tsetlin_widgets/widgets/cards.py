"""The key numbers that several tabs share."""

from ..plots.style import counted, signed
from .results import Card, Results

PENDING, NONE = "…", "—"


def number(label: str, value: float | None, note: str, tone: str = "") -> Card:
    if value is None:
        return Card(label, NONE, note)
    return Card(label, signed(value), note, tone, signed(value, 12))


def pending(label: str, tone: str = "") -> Card:
    return Card(label, PENDING, "being worked out", tone)


def exact(results: Results, player: int | None = 0, label: str | None = None) -> Card:
    job = results.analysis.payoff(player)
    label = label or f"Exact {results.analysis.symbol}"
    if not job.done:
        return pending(label, "exact")
    note = "no exact result" if job.refusal else "long-run payoff per play"
    return number(label, job.value, note, "exact")


def unplayed(results: Results, label: str) -> Card:
    """What stands in for a simulated number while the runs have none."""
    if results.run is None:
        return Card(label, NONE, "too large to simulate live")
    if results.behind:
        return Card(label, PENDING, f"replaying up to play {results.plays:,}", "simulated")
    return Card(label, NONE, progress(results))


def progress(results: Results) -> str:
    runs = results.run.runs if results.run else 0
    return f"{counted(runs, 'run')} of {counted(results.plays, 'play')}"


def simulated(results: Results, player: int | None = 0, label: str = "Simulated") -> Card:
    run = results.played
    if run is None:
        return unplayed(results, label)
    error = f" ± {run.standard_error(player):.4f}" if run.runs > 1 else ""
    mean = signed(run.payoff(player).mean())
    return Card(label, mean + error, progress(results), "simulated", "mean ± standard error")


def chance(results: Results, player: int | None = 0) -> Card:
    return number("Chance W₀", results.system.chance(player), "actions picked at random")
