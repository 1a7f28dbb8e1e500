"""Counted crowds against QuantEcon on the whole chain, and the slowest exact calls."""

from functools import partial, reduce
from itertools import product

import numpy as np
import quantecon
import scipy.sparse as sparse

import tsetlin_widgets as tw

from .measure import heading, interleaved, ms, row, times
from .peers import duel, random_game, reward

LEAN = [0, 0.2, 0.4, 0.6, 0.4, 0.2]
GENEROUS = [0.78, 0.84, 0.9, 0.84, 0.78, 0.72]


def voters(win, depth, kind=tw.linear, common=False):
    return tw.System(tw.goore(win, common=common), *[kind(2, depth)] * (len(win) - 1))


def bell(count):
    return reward(np.linspace(0, 1, count + 1))


def own_voters(win, depth):
    return voters(win, depth).payoff()


def peer_voters(win, depth):
    """The chain with every voter told apart, from sparse Kronecker products."""
    automaton, count = tw.linear(2, depth), len(win) - 1
    states = np.arange(automaton.states)
    moves = [
        sparse.csr_matrix((chances, (sources, targets)), shape=(len(states),) * 2)
        for sources, targets, chances in (automaton.moves(states, won) for won in (False, True))
    ]
    p = np.asarray(win)[reduce(np.add.outer, [states // depth] * count).ravel()]
    matrix = sum(
        sparse.diags(p ** sum(won) * (1 - p) ** (count - sum(won)))
        @ reduce(sparse.kron, [moves[own] for own in won])
        for won in product((0, 1), repeat=count)
    ).tocsr()
    matrix.eliminate_zeros()
    return quantecon.MarkovChain(matrix).stationary_distributions[0] @ (2 * p - 1)


def against_quantecon():
    heading("Exact W of a Goore game", "System", "Ours, ms", "QuantEcon, ms", "Ratio")
    for win, depth in ((bell(3), 3), (LEAN, 2), (bell(4), 3), (bell(3), 6)):
        ours, peer = partial(own_voters, win, depth), partial(peer_voters, win, depth)
        assert abs(ours() - peer()) < 1e-9
        own, other = interleaved(ours, peer, rounds=3)
        row(f"{len(win) - 1} voters of depth {depth}", ms(own), ms(other), times(other / own))


def general(seed, depth, kind):
    win = np.random.default_rng(seed).uniform(0.05, 0.95, (2, 3, 3)).round(2)
    return tw.System(tw.game(win=win), *[kind(3, depth)] * 2)


def slowest():
    """Each call makes its system afresh, so that nothing is remembered."""
    three = tw.game(win=np.random.default_rng(1).uniform(0.3, 0.7, (3, 2, 2, 2)))
    # Three thousand states that settle early, since no action is much better than another.
    mild = tw.medium(win=np.linspace(0.3, 0.45, 30))
    calls = [
        ("W, ten voters of depth 3", 1, lambda: voters(bell(10), 3).payoff()),
        ("W, five voters of depth 10", 5, lambda: voters(LEAN, 10).payoff()),
        ("The same, well by well", 5, lambda: voters(GENEROUS, 10).payoff()),
        ("W, 1,000 voters of depth 1", 1, lambda: voters(bell(1_000), 1).payoff()),
        (
            "W, 100,000 voters B of depth 1,000 with one outcome",
            1,
            lambda: voters(bell(100_000), 1_000, tw.tsetlin_krylov, True).payoff(),
        ),
        (
            "W, three players of depth 20 in a general game",
            2,
            lambda: tw.System(three, *[tw.linear(2, 20)] * 3).payoff(),
        ),
        *(
            (
                f"W, general 3×3 game {seed + 1}, {kind(3, 1).short_name} of depth 40",
                1,
                lambda seed=seed, kind=kind: general(seed, 40, kind).payoff(),
            )
            for seed, kind in enumerate((tw.linear, tw.tsetlin_krylov, tw.krylov))
        ),
        (
            "`waiting_time`, 3,000 states that settle early",
            2,
            lambda: tw.System(mild, tw.linear(30, 100)).waiting_time(),
        ),
        ("`waiting_time`, ten voters: 3,003 states", 2, lambda: voters(bell(10), 3).waiting_time()),
        (
            "`least_depth`, 50×50 duel, unreachable target",
            1,
            lambda: tw.least_depth(duel(random_game(50, 1), tw.tsetlin_krylov, 1), payoff=0.5),
        ),
    ]
    heading("The slowest exact calls", "Call", "Time, ms", "Allowed, ms", "Margin")
    for name, allowed, call in calls:
        (own,) = interleaved(call, rounds=3)
        row(name, ms(own), ms(allowed), times(allowed / own))


def report():
    against_quantecon()
    slowest()
