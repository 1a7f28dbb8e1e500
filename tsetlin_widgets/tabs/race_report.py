"""What the Race tab says: its cards, its sentence, and the numbers that it exports."""

import math
from collections.abc import Iterator
from typing import Any

from ..plots.panels.standings import amount
from ..plots.rivals import names_of
from ..plots.style import counted, listed, percent
from ..studies.racing import Standing, stops_to
from ..widgets import cards
from ..widgets.results import Card, Number

# A lead of fewer standard errors than this may be luck.
_CLEAR_LEAD = 2
_MOST_NAMED = 3


def _standings(results: Any) -> list[Standing]:
    return results.played.standings(results.analysis) if results.played else []


def _first_exact(results: Any, horizon: int) -> tuple[int | None, Any]:
    """The first learner that may have an exact regret, or None for the guesser, and its job."""
    analysis = results.analysis
    for index, system in enumerate(analysis.system.systems):
        if not (job := analysis.courses(system, horizon)).refusal:
            return index, job
    return None, analysis.courses(analysis.system.guesser, horizon)


def _exact_so_far(results: Any, horizon: int, job: Any) -> tuple[int, float]:
    """The plays that all the cards speak of, and the regret in them. At play 0, the horizon."""
    stops = stops_to(horizon)
    at = stops.searchsorted(results.plays, "right") - 1
    return int(stops[at]), float(job.value[0].mean[at])


def race_cards(results: Any, horizon: int) -> list[Card]:
    names = names_of(results.system.learners, depths_matter=False)
    index, job = _first_exact(results, horizon)
    label = f"Exact regret of {'guessing' if index is None else names[index]}"
    first = cards.pending(label, "exact")
    if job.value:
        plays, regret = _exact_so_far(results, horizon, job)
        first = cards.number(label, regret, f"wins lost in {counted(plays, 'play')}", "exact")
        first = first._replace(value=amount(regret))
    elif job.done:
        first = cards.number(label, None, "no exact result")
    labels = "Least regret", "Most often right", "First to settle"
    if not (standings := _standings(results)):
        return [first, *(cards.unplayed(results, own) for own in labels)]

    run, plays = results.run, results.run.measured
    least = _leaders({at: (own.regret, own.regret_error) for at, own in enumerate(standings)})
    most = _leaders({at: _misses(own, run.runs) for at, own in enumerate(standings)})
    lost = f"{amount(standings[least[0][0]].regret)} wins lost in {counted(plays, 'play')}"
    often = f"{percent(standings[most[0][0]].chance_of_best)} at play {plays:,}"
    return [
        first,
        _verdict(labels[0], least, names, lost),
        _verdict(labels[1], most, names, often),
        _first_to_settle(labels[2], results, standings, names),
    ]


def _first_to_settle(label: str, results: Any, standings: list[Standing], names: list[str]) -> Card:
    """A run that has not settled counts with the plays so far, which is the least it can take."""
    run, found = results.run, {at: own.settling for at, own in enumerate(standings) if own.settling}
    # An exact result is not cut off at this play, so it too must wait for its own runs.
    waiting = {at: run.settling(at).unsettled for at in found}
    if all(waiting.values()):
        return Card(label, cards.NONE, _why_none_settled(results))
    scores: dict[int, tuple[float, float | None]] = {}
    for at, own in found.items():
        late = own.unsettled / run.runs
        plays = (1 - late) * own.plays + late * run.measured if late < 1 else run.measured
        scores[at] = plays, None if own.unsettled else own.plays_error
    soonest = _leaders(scores)
    leader = soonest[0][0]
    if waiting[leader]:
        note = f"{names[leader]} leads; {waiting[leader]:,} of its runs to go"
        return Card(label, "Not yet known", note)
    note = f"{amount(found[leader].plays)} plays, {percent(found[leader].accuracy)} right"
    return _verdict(label, soonest, names, note)


def _misses(own: Standing, runs: int) -> tuple[float, float | None]:
    """Runs that all agree have no spread, yet 3 in so many could differ (the rule of three)."""
    error = own.chance_of_best_error
    return 1 - own.chance_of_best, error if error != 0 else 3 / runs / _CLEAR_LEAD


def _leaders(scores: dict[int, tuple[float, float | None]]) -> tuple[list[int], bool]:
    """From scores with their errors: the lowest and then those that it does not clearly beat, and
    whether these are all equal. A single run has an error of NaN, and so beats nobody."""
    ranked = sorted(scores, key=lambda at: scores[at][0])
    lowest, error = scores[ranked[0]]
    equal = [at for at in ranked if math.isclose(scores[at][0], lowest, abs_tol=1e-12)]
    close = [
        at
        for at in ranked
        if at in equal
        or not scores[at][0] - lowest > _CLEAR_LEAD * math.hypot(error or 0, scores[at][1] or 0)
    ]
    return close, close == equal


def _verdict(label: str, leaders: tuple[list[int], bool], names: list[str], note: str) -> Card:
    places, is_tie = leaders
    if len(places) == 1:
        return Card(label, names[places[0]], note)
    who = listed([names[at] for at in places])
    who = who if len(places) <= _MOST_NAMED else counted(len(places), "learner")
    return Card(label, "Tied" if is_tie else "Too close to call", who)


def _why_none_settled(results: Any) -> str:
    contest = results.system
    if any(own is not None for own in contest.best):
        return "none has in all its runs"
    if not any(own.keeps_probabilities for own in contest.learners):
        return "none keeps probabilities"
    return "nothing to settle on"


def race_sentence(results: Any, horizon: int, regimes: str) -> tuple[str, str]:
    """It holds at any play, so it compares only what is exact. `regimes` describes the medium."""
    contest, analysis = results.system, results.analysis
    if not contest.guesser.gaps.any():
        return "All actions are alike.", "So no learner has anything to regret."
    best = "the best action" + " of the moment" * (contest.game.regimes > 1)
    said = [*filter(None, [regimes]), f"Regret counts the wins lost against {best}."]
    if guessed := analysis.courses(contest.guesser, horizon).value:
        said.append(f"Guessing loses {amount(guessed[0].mean[-1])} in {counted(horizon, 'play')}.")
    names = names_of(contest.learners, depths_matter=False)
    jobs = [analysis.courses(system, horizon) for system in contest.systems]
    if simulated := [name for name, job in zip(names, jobs, strict=True) if job.refusal]:
        who = "All" if len(simulated) == len(names) > 1 else listed(simulated)
        said.append(f"{who} {'are' if len(simulated) > 1 else 'is'} simulated.")
    return "Lower is better.", " ".join(said)


def regimes_said(actions: int) -> str:
    if actions == 2:
        return "With chance δ a play, p₁ and p₂ swap."
    return f"With chance δ a play, the p's rotate among the actions, by 1 to {actions - 1} places."


def race_numbers(results: Any, horizon: int) -> Iterator[Number]:
    contest, analysis = results.system, results.analysis
    index, job = _first_exact(results, horizon)
    if job.value and (so_far := _exact_so_far(results, horizon, job))[0] < horizon:
        whose = "run.contest.guesser" if index is None else f"run.systems[{index}]"
        name = "exact regret" if index is not None else "regret of guessing"
        yield Number(f"{name} so far", so_far[1], f"{whose}.regret({so_far[0]:_})", index)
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
