"""What the Race tab says: its cards, its sentence, and the numbers that it exports."""

from collections.abc import Iterator
from typing import Any

from ..plots.panels.standings import amount
from ..plots.rivals import names_of
from ..plots.style import counted, listed, percent
from ..studies.racing import Standing
from ..widgets import cards
from ..widgets.results import Card, Number


def _standings(results: Any) -> list[Standing]:
    return results.played.standings(results.analysis) if results.played else []


def _first_exact(results: Any, horizon: int) -> tuple[int | None, Any]:
    """The first learner that may have an exact regret, or None for the guesser, and its job."""
    analysis = results.analysis
    for index, system in enumerate(analysis.system.systems):
        if not (job := analysis.courses(system, horizon)).refusal:
            return index, job
    return None, analysis.courses(analysis.system.guesser, horizon)


def race_cards(results: Any, horizon: int) -> list[Card]:
    names = names_of(results.system.learners, depths_matter=False)
    index, job = _first_exact(results, horizon)
    label = f"Exact regret of {'guessing' if index is None else names[index]}"
    first = cards.pending(label, "exact")
    if job.done:
        regret = job.value and float(job.value[0].mean[-1])
        first = cards.number(label, regret, f"wins lost in {counted(horizon, 'play')}", "exact")
        first = first._replace(value=amount(regret)) if job.value else first
    labels = "Least regret", "Most often right", "First to settle"
    if not (standings := _standings(results)):
        return [first, *(cards.unplayed(results, own) for own in labels)]

    everyone, plays = range(len(standings)), results.run.measured
    least = min(everyone, key=lambda at: standings[at].regret)
    most = max(everyone, key=lambda at: standings[at].chance_of_best)
    lost = f"{amount(standings[least].regret)} wins lost in {counted(plays, 'play')}"
    often = f"{percent(standings[most].chance_of_best)} at play {plays:,}"
    quickest = Card(labels[2], cards.NONE, _why_none_settled(results))
    settled = {at: own.settling for at, own in enumerate(standings) if own.settling}
    if finished := [at for at, own in settled.items() if not own.unsettled]:
        own = settled[at := min(finished, key=lambda at: settled[at].plays)]
        note = f"{amount(own.plays)} plays, {percent(own.accuracy)} right"
        quickest = Card(labels[2], names[at], note)
    return [
        first,
        Card(labels[0], names[least], lost),
        Card(labels[1], names[most], often),
        quickest,
    ]


def _why_none_settled(results: Any) -> str:
    contest = results.system
    if any(own is not None for own in contest.best):
        return "none has in all its runs"
    if not any(own.keeps_probabilities for own in contest.learners):
        return "none keeps probabilities"
    return "nothing to settle on"


def race_sentence(results: Any, horizon: int) -> tuple[str, str]:
    """It holds at any play, so it compares only what is exact."""
    contest, analysis = results.system, results.analysis
    if not contest.guesser.gaps.any():
        return "All actions are alike.", "So no learner has anything to regret."
    best = "the best action" + " of the moment" * (contest.game.regimes > 1)
    said = [f"Regret counts the wins lost against {best}."]
    if guessed := analysis.courses(contest.guesser, horizon).value:
        said.append(f"Guessing loses {amount(guessed[0].mean[-1])} in {counted(horizon, 'play')}.")
    names = names_of(contest.learners, depths_matter=False)
    jobs = [analysis.courses(system, horizon) for system in contest.systems]
    if simulated := [name for name, job in zip(names, jobs, strict=True) if job.refusal]:
        who = "All" if len(simulated) == len(names) > 1 else listed(simulated)
        said.append(f"{who} {'are' if len(simulated) > 1 else 'is'} simulated.")
    return "Lower is better.", " ".join(said)


def race_numbers(results: Any, horizon: int) -> Iterator[Number]:
    contest, analysis = results.system, results.analysis
    index, job = _first_exact(results, horizon)
    if job.value and index is not None:
        code, regret = f"run.systems[{index}].regret({horizon:_})", job.value[0].mean[-1]
        yield Number("exact regret at the horizon", regret, code, index, contest.names[index])
    if guessed := analysis.courses(contest.guesser, horizon).value:
        code = f"run.contest.guesser.regret({horizon:_})"
        yield Number("regret of guessing at the horizon", guessed[0].mean[-1], code)
    for index, standing in enumerate(_standings(results)):
        for quantity, value, code in _of_standing(standing, index, results):
            yield Number(quantity, value, code, index, standing.name)


def _of_standing(own: Standing, index: int, results: Any) -> Iterator[tuple[str, Any, str]]:
    system = f"run.systems[{index}]"
    for method, value, error in (
        ("regret", own.regret, own.regret_error),
        ("chance_of_best", own.chance_of_best, own.chance_of_best_error),
    ):
        quantity = method.replace("_", " ")
        if error is None:
            yield quantity, value, f"{system}.{method}({results.run.measured:_})"
        else:
            yield quantity, value, f"run.{method}({index}).mean[-1]"
            yield f"{quantity}, standard error", error, f"run.{method}({index}).standard_error[-1]"
    if found := own.settling:
        exact = f"{system}.settling({results.system.probability!r})"
        source = exact if found.exact else f"run.settling({index})"
        for name, quantity in _SETTLING.items():
            yield quantity, getattr(found, name), f"{source}.{name}"


_SETTLING = {
    "accuracy": "accuracy",
    "accuracy_error": "accuracy, standard error",
    "plays": "plays to settle",
    "plays_error": "plays to settle, standard error",
    "unsettled": "unsettled runs",
}
