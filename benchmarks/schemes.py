"""Pursuit, built in and as a user's scheme, against the loops that one would write instead."""

import random
import tracemalloc
from functools import partial

import numpy as np

import tsetlin_widgets as tw

from .measure import digits, heading, interleaved, ms, row, times

WIN = [0.7, 0.5, 0.3, 0.2, 0.4, 0.5, 0.4, 0.3, 0.5, 0.2]
ACTIONS, RATE, OPENING = len(WIN), 0.007, 10 * len(WIN)


def in_numpy(steps, runs):
    """Vectorised over the runs. It breaks no ties at random, which spares it some work."""
    generator, everyone, win = np.random.default_rng(1), np.arange(runs), np.array(WIN)
    p, (totals, pulls) = np.full((runs, ACTIONS), 1 / ACTIONS), np.zeros((2, runs, ACTIONS))
    for play in range(steps):
        action = play % ACTIONS
        if play >= OPENING:
            action = (p.cumsum(axis=1)[:, :-1] <= generator.random((runs, 1))).sum(axis=1)
        totals[everyone, action] += generator.random(runs) < win[action]
        pulls[everyone, action] += 1
        if play >= OPENING:
            p *= 1 - RATE
            p[everyone, (totals / pulls).argmax(axis=1)] += RATE
    return 2 * totals.sum() / (steps * runs) - 1


def in_python(steps, runs):
    generator, actions = random.Random(1), range(ACTIONS)
    p, totals, pulls = [1 / ACTIONS] * ACTIONS, [0] * ACTIONS, [0] * ACTIONS
    for play in range(steps):
        action = play % ACTIONS if play < OPENING else generator.choices(actions, p)[0]
        totals[action] += generator.random() < WIN[action]
        pulls[action] += 1
        if play >= OPENING:
            best = max(actions, key=lambda own: totals[own] / pulls[own])
            p = [(1 - RATE) * own for own in p]
            p[best] += RATE
    return 2 * sum(totals) / steps - 1


def with_a_loop(p, action, reward, totals, pulls):
    if pulls.sum() > OPENING:
        best, greatest = 0, -1.0
        for other in range(len(p)):
            mean = totals[other] / max(pulls[other], 1)
            if mean > greatest:
                best, greatest = other, mean
        p *= 1 - RATE
        p[best] += RATE


def with_arrays(p, action, reward, totals, pulls):
    if pulls.sum() > OPENING:
        p *= 1 - RATE
        p[np.argmax(totals / np.maximum(pulls, 1))] += RATE


def simulated(learner, steps, runs):
    return tw.System(tw.medium(win=WIN), learner).simulate(steps, runs, 1).payoff().mean()


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def report():
    learners = {
        "pursuit": tw.pursuit(ACTIONS, RATE),
        "a user's scheme": tw.scheme(ACTIONS, with_a_loop),
        "the same, making an array at each play": tw.scheme(ACTIONS, with_arrays),
    }
    heading("Pursuit with ten actions", "Learner", "Runs × plays", "ms", "Peer", "Its ms", "Ratio")
    for name, peer, steps, runs in (
        ("NumPy", in_numpy, 3_000, 500),
        ("Python", in_python, 100_000, 1),
    ):
        contenders = [partial(simulated, own, steps, runs) for own in learners.values()]
        *own_seconds, peer_seconds = interleaved(*contenders, partial(peer, steps, runs))
        for title, contender, seconds in zip(learners, contenders, own_seconds, strict=True):
            assert runs == 1 or abs(contender() - peer(steps, runs)) < 0.02
            ratio = times(peer_seconds / seconds)
            row(title, f"{runs} × {steps:,}", ms(seconds), name, ms(peer_seconds), ratio)

    heading("Peak memory of a race of 100 runs, in kB", "10⁴ plays", "10⁵ plays", "10⁶ plays")
    race = partial(tw.race, tw.medium(win=WIN), [learners["pursuit"]], runs=100, seed=1)
    row(*(digits(peak_bytes(partial(race, 10**power)) / 1e3) for power in (4, 5, 6)))
