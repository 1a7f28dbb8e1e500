"""`best_automaton` against QuantEcon's solver on every mirror-symmetric table in turn."""

import numpy as np
from quantecon import gth_solve

import tsetlin_widgets as tw

from .measure import heading, interleaved, ms, row, times

WIN = (0.8, 0.6)
SAMPLE = 20_000


def _solve_each(halves):
    """It spares the peer the test for one closed class, which a real search would need."""
    states = halves.shape[1]
    targets = np.hstack([halves, (halves + states // 2) % states]).reshape(-1, states, 2)
    p, sure = np.repeat(WIN, states // 2)[:, None], np.eye(states)
    for matrix in sure[targets[..., 0]] * (1 - p) + sure[targets[..., 1]] * p:
        gth_solve(matrix, overwrite=True)


def _compare(states):
    halves = np.random.default_rng(1).integers(0, states, (SAMPLE, states))
    ours, sample = interleaved(
        lambda: tw.best_automaton(tw.medium(win=WIN), states, progress=False),
        lambda: _solve_each(halves),
    )
    peer = sample * states**states / SAMPLE
    row(states, ms(ours), ms(peer), times(peer / ours))


def report():
    peer = f"QuantEcon, ms, scaled up from {SAMPLE:,} tables"
    heading("The best automaton", "States", "Ours, ms", peer, "Ratio")
    for states in (6, 8):
        _compare(states)
