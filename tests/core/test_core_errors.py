"""Bad input gets an error that names the argument, the value and the fix."""

import nashpy
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import tsetlin_widgets as tw

MEDIUM, L = tw.medium(win=[0.8, 0.6]), tw.linear(2, 3)
SYSTEM = tw.System(MEDIUM, L)
SWAP = [[0.8, 0.2], [0.2, 0.8]]
TABLES = {"action_of": [0, 1], "on_win": [0, 1], "on_loss": [1, 0]}


def own(**changes):
    return tw.automaton(**{**TABLES, **changes})


def from_edges(*edges, action=0):
    graph = nx.MultiDiGraph()
    graph.add_node("a", action=action)
    graph.add_edges_from(("a", "a", data) for data in edges)
    return tw.automaton(graph)


def run():
    return SYSTEM.simulate(100, runs=3, seed=1)


def crowd(voters):
    return tw.System(tw.goore([0.5] * (voters + 1)), *[L] * voters)


# Each call, the start of its message, and a part of the fix.
REFUSED = [
    (lambda: tw.medium(win=[0.2, 0.5, 1.3]), "win[2] is 1.3", "use payoff="),
    (lambda: tw.medium(loss=[-0.1, 0.5]), "loss[0] is -0.1", "between 0 and 1"),
    (lambda: tw.medium(payoff=[0.2, 1.3]), "payoff[1] is 1.3", "rescale=True"),
    (lambda: tw.medium(win=[0.2, np.nan]), "win[1] is nan", "Fill it in"),
    (lambda: tw.medium(payoff=[np.inf, 0], rescale=True), "payoff[0] is inf", "finite"),
    (lambda: tw.medium(win=np.ma.array([0.3, 0.5], mask=[0, 1])), "win[1] is nan", "Fill it in"),
    (lambda: tw.medium(win=[0.2, "0.3"]), "win[1] is '0.3'", "a number"),
    (lambda: tw.medium(win={"a": 0.3}), "win is {'a': 0.3}", "a list of numbers"),
    (lambda: tw.medium(win=[]), "win is []", "at least one"),
    (lambda: tw.medium(win=SWAP), "win has 2×2 entries", "one number per action"),
    (lambda: tw.medium(win=[0.5] * 1001), "win gives a player 1,001 actions", "1,000"),
    (lambda: tw.medium(win=[0.5], loss=[0.5]), "Give exactly one", "got win= and loss="),
    (lambda: tw.medium(), "Give exactly one", "got none"),
    (lambda: tw.medium(win=[0.5], rescale=True), "rescale is True", "Use payoff="),
    (lambda: tw.medium(payoff=[0.5], rescale="no"), "rescale is 'no'", "True or False"),
    (lambda: tw.medium(win=[0.1, 0.2], labels=["a"]), "labels is ['a']", "one label for each"),
    (lambda: tw.medium(win=[0.1, 0.2], labels={"a", "b"}), "labels is {'a', 'b'}", "Give a list"),
    (lambda: tw.zero_sum(win=[[0.1, 0.2], [0.3]]), "win[1] is [0.3]", "same length"),
    (lambda: tw.zero_sum(win=[[0.1, 0.2], [1.3, 0]]), "win[1][0] is 1.3", "use payoff="),
    (lambda: tw.zero_sum(win=pd.DataFrame([[0.1, "x"]])), "win[0][1] is 'x'", "a number"),
    (lambda: tw.zero_sum(payoff=nashpy.Game(SWAP, SWAP)), "payoff is a Nashpy", "Use game("),
    (lambda: tw.zero_sum(win=nashpy.Game(SWAP)), "win is a Nashpy game", "payoff="),
    (lambda: tw.game(win=SWAP), "win has 2×2 entries", "win=[A, B]"),
    (lambda: tw.game(outcomes=np.ones((2, 2, 3))), "outcomes has 2×2×3", "M×N×2×2"),
    (lambda: tw.game(outcomes=[[0.5, 0.5], [0.5, 0.4]]), "The row outcomes[1] sums to 0.9", "sum"),
    (
        lambda: tw.game(win=[pd.DataFrame(SWAP, columns=list(names)) for names in ("ab", "ba")]),
        "The DataFrames in win",
        "same order",
    ),
    (lambda: tw.switching_medium(win=SWAP), "switch is missing", "switch=0.01"),
    (lambda: tw.switching_medium(win=SWAP, switch=1.3), "switch is 1.3", "between 0 and 1"),
    (lambda: tw.switching_medium(win=SWAP, switch=[0.1]), "switch has 1 entry", "[regime, next]"),
    (
        lambda: tw.switching_medium(win=SWAP, switch=[[1, 0], [0.333, 0.666]]),
        "The row switch[1] sums to 0.999",
        "divide the row",
    ),
    (lambda: tw.goore(lambda share: share), "voters is None", "voters=10"),
    (lambda: tw.goore([0.1, 0.2, 0.3], voters=3), "voters is 3", "0, 1, …, N"),
    (lambda: tw.distribution_game([0.9, 2], 3), "values[1] is 2", "between -1 and 1"),
    (lambda: tw.distribution_game([0.9], 3, "no"), "common_fund is 'no'", "True or False"),
    (lambda: tw.linear(2, 0), "depth is 0", "whole number from 1"),
    (lambda: tw.krinsky(2, 2.5), "depth is 2.5", "whole number from 1"),
    (lambda: tw.krylov(2, np.nan), "depth is nan", "whole number from 1"),
    (lambda: tw.krylov(2, True), "depth is True", "whole number from 1"),
    (lambda: tw.tsetlin_krylov("2", 3), "actions is '2'", "whole number from 1"),
    (lambda: tw.reward_inaction(2, 1.3), "rate is 1.3", "from 0 to 1"),
    (lambda: tw.reward_penalty(2, 0.1, -1), "penalty_rate is -1", "from 0 to 1"),
    (lambda: L.respond([True, 0]), "wins[1] is 0", "True for a win"),
    (lambda: L.respond(True), "wins is True", "a list"),
    (lambda: L.respond([], start=2), "start is 2", "from 0 to 1"),
    (lambda: L.respond([], seed=-1), "seed is -1", "whole number"),
    (lambda: tw.linear(2, 10**6).graph(), "The automaton has 2,000,000", "smaller depth"),
    (lambda: own(on_win=None), "on_win is missing", "Give action_of="),
    (lambda: own(on_win=[0, 2]), "on_win[1] is 2", "from 0 to 1"),
    (lambda: own(on_win=[0, 1, 1]), "on_win has 3 entries", "Give 2 next states"),
    (lambda: own(on_loss=[[1, 0], [0.5, 0.4]]), "The row on_loss[1] sums to 0.9", "divide"),
    (lambda: own(action_of=[0, 2]), "action_of is [0, 2]", "without gaps"),
    (lambda: own(initial=[1, 0]), "initial[0] is 1", "another action"),
    (lambda: own(initial=[0]), "initial is [0]", "state of each"),
    (lambda: tw.automaton([0, 1]), "graph is [0, 1]", "networkx graph"),
    (lambda: from_edges({"won": True}), "The edges with won=False from node 'a'", "Add an edge"),
    (lambda: from_edges({"won": 1}), "The edge 'a' → 'a' has won=1", "won=True"),
    (lambda: from_edges(action=None), "The action of node 'a' is None", "whole number"),
    (lambda: tw.System(MEDIUM, tw.linear(3, 2)), "players[0] has actions=3", "with actions=2"),
    (lambda: tw.System(MEDIUM, L, L), "players has length 2", "one automaton per player"),
    (lambda: tw.System(MEDIUM, [L]), "players[0] is [tw.linear", "*players"),
    (lambda: tw.System(MEDIUM, tw.linear), "players[0] is <function", "Call it"),
    (lambda: tw.System(L, MEDIUM), "game is tw.linear", "The game comes first"),
    (lambda: tw.System(MEDIUM, L, start=[2]), "start[0] is 2", "from 0 to 1"),
    (lambda: tw.System(MEDIUM, L, start=[0, 0]), "start is [0, 0]", "one action per player"),
    (lambda: SYSTEM.payoff(1), "player is 1", "from 0 to 0"),
    (lambda: SYSTEM.horizon([10, 2.5]), "steps[1] is 2.5", "whole number"),
    (lambda: SYSTEM.horizon(2 * 10**15), "steps is 2000000000000000", "whole number"),
    (lambda: SYSTEM.horizon(range(10**30)), "steps has 1,000,000", "smaller"),
    (lambda: SYSTEM.waiting_time(0), "tolerance is 0", "1e-12"),
    (lambda: SYSTEM.plays(3), "start is None", "Pass start="),
    (lambda: SYSTEM.cycles(), "Chance decides", "use payoff"),
    (lambda: SYSTEM.value(), "Only a zero-sum game", "Use zero_sum"),
    (lambda: tw.System(MEDIUM, own()).at_depth(2), "Your automaton has no depth", "a function"),
    (lambda: crowd(40).game.expected(0), "A game of 40 players", "Use simulate"),
    (lambda: SYSTEM.simulate(-1), "steps is -1", "whole number"),
    (lambda: SYSTEM.simulate(1, runs=0), "runs is 0", "whole number"),
    (lambda: SYSTEM.simulate(1, seed=0.5), "seed is 0.5", "whole number"),
    (lambda: SYSTEM.at_depth(10**9).simulate(1), "The players have 2,000,000,000", "smaller"),
    (lambda: SYSTEM.simulate(0).payoff(), "The run has made no plays", "advance"),
    (lambda: SYSTEM.simulate(0).trace([1]), "The run has made no plays", "advance"),
    (lambda: run().trace(5), "plays is 5", "range(1, 1001)"),
    (lambda: run().trace(iter([1])), "plays is <list_iter", "range(1, 1001)"),
    (lambda: run().trace([[1, 2], [3, 4]]), "plays has 2×2 entries", "flat list"),
    (lambda: run().trace([101]), "plays[0] is 101", "from 1 to 100"),
    (lambda: run().trace(run=3), "run is 3", "from 0 to 2"),
    (lambda: run().first_passage(0.9), "Player 1 is Linear tactics L", "reward_inaction"),
    (lambda: tw.best_depth(lambda depth: L), "system gave tw.linear", "lambda depth"),
    (lambda: tw.least_depth(SYSTEM), "Give exactly one target", "share="),
    (lambda: tw.least_depth(SYSTEM, payoff=0.5, action=1), "action is 1", "share="),
    (lambda: tw.least_depth(SYSTEM, share=0.5, max_depth=0), "max_depth is 0", "whole number"),
    (lambda: tw.least_depth(crowd(4000), share=0.9), "Even with like players", "Use simulate"),
    (lambda: tw.sweep(SYSTEM, depth=[1]), "build is tw.System", "lambda depth"),
    (lambda: tw.sweep(SYSTEM.at_depth, depth=[]), "depth is []", "at least one"),
    (lambda: tw.sweep(SYSTEM.at_depth, depth=range(10**30)), "The grid has", "1,000,000."),
    (lambda: tw.sweep(SYSTEM.at_depth, depth=1, seed=[1, 2]), "seed is [1, 2]", "whole number"),
    (lambda: tw.sweep(SYSTEM.at_depth, payoff=[1]), "The grid has payoff=", "Rename"),
    (lambda: tw.sweep(lambda: L), "build returned tw.linear", "a System"),
    (
        lambda: tw.sweep(lambda: SYSTEM, steps=9, measure=lambda run: run.frequencies()),
        "measure gave 2 entries",
        "each of the 12 runs",
    ),
]


@pytest.mark.parametrize(("call", "opening", "fix"), REFUSED, ids=[row[1] for row in REFUSED])
def test_error_names_argument_value_and_fix(call, opening, fix):
    with pytest.raises(ValueError) as caught:
        call()
    assert str(caught.value).startswith(opening)
    assert fix in str(caught.value)


@pytest.mark.parametrize("factory", [tw.medium, tw.zero_sum, tw.game, tw.switching_medium])
def test_a_bare_table_is_refused(factory):
    with pytest.raises(TypeError, match=r"without a keyword.*win= or loss="):
        factory([0.2, 0.4])


@pytest.mark.parametrize(
    "method", ["payoff", "frequencies", "occupancy", "waiting_time", "cycles", "play_graph"]
)
def test_exact_methods_refuse_schemes(method):
    system = tw.System(tw.zero_sum(win=SWAP), L, tw.reward_inaction(2, 0.1))
    with pytest.raises(tw.NoExactResult, match=r"Player 2, Reward–inaction, has no.*simulate"):
        getattr(system, method)()
