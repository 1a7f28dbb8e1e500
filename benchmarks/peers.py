"""Exact W and simulation against QuantEcon, and a crowd against vectorised NumPy."""

import tracemalloc
from functools import partial

import numpy as np
import quantecon
import scipy.sparse as sparse

import tsetlin_widgets as tw

from .measure import heading, interleaved, ms, row, times


def random_game(size, seed):
    return np.random.default_rng(seed).uniform(0.1, 0.9, (size, size)).round(2)


def duel(win, family, depth):
    return tw.System(tw.zero_sum(win=win), *[family(len(win), depth)] * 2)


def peer_chain(win, family, depth):
    """The same chain as a user of QuantEcon would build it: sparse Kronecker products."""
    automaton = family(len(win), depth)
    states = np.arange(automaton.states)
    lost, won = (
        sparse.csr_matrix((chances, (sources, targets)), shape=(len(states),) * 2)
        for sources, targets, chances in (
            automaton.moves(states, False),
            automaton.moves(states, True),
        )
    )
    p = np.kron(win, np.ones((depth, depth))).ravel()
    matrix = sparse.diags(p) @ sparse.kron(won, lost) + sparse.diags(1 - p) @ sparse.kron(lost, won)
    return quantecon.MarkovChain(matrix.tocsr()), 2 * p - 1


def peer_payoff(win, family, depth):
    chain, payoffs = peer_chain(win, family, depth)
    return chain.stationary_distributions[0] @ payoffs


def reward(share):
    return 0.2 + 0.75 * np.exp(-((share - 0.3) ** 2) / 0.02)


def crowd(voters, plays):
    system = tw.System(tw.goore(reward, voters=voters), *[tw.linear(2, 3)] * voters)
    return system.simulate(plays, seed=1)


def numpy_crowd(voters, plays):
    """States 0 to 2 vote no and 3 to 5 yes; the table is indexed by 2 · state + won."""
    generator, table = np.random.default_rng(1), tw.linear(2, 3).tables.targets
    chances = reward(np.arange(voters + 1) / voters)
    states, wins = 3 * generator.integers(2, size=voters), np.zeros(voters, int)
    for _ in range(plays):
        won = generator.random(voters) < chances[np.count_nonzero(states >= 3)]
        wins += won
        states = table[2 * states + won]
    return wins


def compare(name, ours, peer):
    own, other = interleaved(ours, peer)
    row(name, ms(own), ms(other), times(other / own))


def compare_simulations(name, system, chain):
    for runs in (32, 1):
        plays = 16_000_000 // runs
        compare(
            f"16 M plays, {name}, runs={runs}",
            partial(system.simulate, plays, runs, seed=1),
            partial(chain.simulate_indices, plays, 0, runs, random_state=1),
        )


def report():
    heading("Against peers", "Task", "ms", "Peer, ms", "Ratio")
    for size, depth, seed in ((3, 100, 0), (5, 100, 11)):
        win = random_game(size, seed)
        for letter, family in (("B", tw.tsetlin_krylov), ("L", tw.linear)):
            assert abs(duel(win, family, depth).payoff() - peer_payoff(win, family, depth)) < 1e-9
            for own_depth in (depth, 10**9) if letter == "B" and size == 3 else (depth,):
                compare(
                    f"Exact W, two {letter}, {size}×{size}, depth {own_depth:,}",
                    lambda w=win, f=family, n=own_depth: duel(w, f, n).payoff(),
                    lambda w=win, f=family, n=depth: peer_payoff(w, f, n),
                )
    for size, depth, seed in ((3, 5, 0), (5, 10, 11)):
        win = random_game(size, seed)
        system, chain = (
            duel(win, tw.tsetlin_krylov, depth),
            peer_chain(win, tw.tsetlin_krylov, depth),
        )
        compare_simulations(f"two B, {size}×{size}, depth {depth}", system, chain[0])
    for name, system in {
        "L in a medium": tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, 5)),
        "two L in a general 3×3 game": tw.System(
            tw.game(win=[random_game(3, 1), random_game(3, 2)]), *[tw.linear(3, 5)] * 2
        ),
    }.items():
        chain = quantecon.MarkovChain(system.transition_matrix().matrix.tocsr())
        compare_simulations(f"{name}, depth 5", system, chain)
    for voters in (100, 1_000, 10_000):
        compare(
            f"Goore, {voters:,} voters, 10,000 plays",
            lambda n=voters: crowd(n, 10_000),
            lambda n=voters: numpy_crowd(n, 10_000),
        )

    heading("Memory of 1,000 voters", "Plays", "Peak, MB")
    for plays in (10**3, 10**4, 10**5, 10**6):
        tracemalloc.start()
        crowd(1_000, plays)
        row(f"{plays:,}", f"{tracemalloc.get_traced_memory()[1] / 1e6:.2f}")
        tracemalloc.stop()
