"""Automata and games as data: their rules, spellings, copies and immutability."""

import copy
import pickle
import random

import nashpy
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from core_oracle import FACTORIES, moves
from core_process import output_of

import tsetlin_widgets as tw

L = tw.linear(2, 3)
MEDIUM = tw.medium(win=[0.8, 0.6])
SWAP = [[0.8, 0.2], [0.2, 0.8]]
FICKLE = tw.automaton(
    action_of=[0, 0, 1],
    on_win=[1, 1, 2],
    on_loss=[[0.1, 0.2, 0.7], [1, 0, 0], [0.5, 0, 0.5]],
    initial=[1, 2],
    name="It's fickle",
)
SYSTEMS = [
    tw.System(tw.medium(loss=[1e-20, 0.3], labels=["a'", "$b"]), tw.krinsky(2, 2), start=1),
    tw.System(MEDIUM, FICKLE),
    tw.System(MEDIUM, tw.reward_penalty(2, 0.1, 0.02)),
    tw.System(tw.zero_sum(payoff=[[1, -3], [2, 0]], rescale=True), L, tw.reward_inaction(2, 0.1)),
    tw.System(tw.game(win=[SWAP, SWAP], labels=[["a", "b"], ["c", "d"]]), L, tw.krylov(2, 1)),
    tw.System(tw.game(outcomes=np.random.default_rng(0).dirichlet([1, 1], 2)), L),
    tw.System(tw.switching_medium(win=SWAP, switch=SWAP, labels=["a", "b"]), L),
    tw.System(tw.goore(lambda share: share / 3, voters=4, labels=["nay", "aye"]), L, L, L, FICKLE),
    tw.System(tw.distribution_game([0.9, 0.3], 3, True), *[tw.tsetlin_krylov(2, 2)] * 3),
]


def word(letters):
    return [letter == "W" for letter in letters]


@pytest.mark.parametrize(
    ("automaton", "letters", "actions"),
    [
        (tw.linear(3, 1), "LWLLW", [1, 1, 2, 0, 0]),
        (tw.linear(2, 3), "WLLLL", [0, 0, 1, 0, 1]),
        (tw.linear(2, 3), "WWWWWLLL", [0, 0, 0, 0, 0, 0, 0, 1]),
        (tw.krinsky(2, 3), "WLLLL", [0, 0, 0, 1, 0]),
        (tw.linear(1, 2), "LLW", [0, 0, 0]),
        (tw.linear(3, 10**9), "WLLL", [0, 0, 1, 2]),
        (tw.reward_penalty(2, 1), "WLWL", [0, 1, 1, 0]),
    ],
)
def test_respond(automaton, letters, actions):
    assert automaton.respond(word(letters)) == actions


def test_respond_from_a_start_and_a_seed():
    assert tw.linear(3, 1).respond(word("WL"), start=2) == [2, 0]
    b, losses = tw.tsetlin_krylov(3, 1), [False] * 900
    assert b.respond(losses, seed=1) == b.respond(losses, seed=1) != b.respond(losses, seed=2)
    steps = np.diff(b.respond(losses, seed=1)) % 3
    assert np.bincount(steps) / 900 == pytest.approx([1 / 3] * 3, abs=0.06)


@pytest.mark.parametrize("kind", FACTORIES)
@pytest.mark.parametrize(("actions", "depth"), [(1, 2), (2, 1), (3, 4)])
def test_graph_follows_the_written_rules(kind, actions, depth):
    graph = FACTORIES[kind](actions, depth).graph()
    nodes = [(action, level) for action in range(actions) for level in range(1, depth + 1)]
    assert dict(graph.nodes) == {
        node: {"action": node[0], "initial": node[1] == 1} for node in nodes
    }
    assert sorted(
        (a, b, e["won"], e["probability"]) for a, b, e in graph.edges(data=True)
    ) == sorted(
        (node, target, won, float(chance))
        for node in nodes
        for won in (False, True)
        for target, chance in moves((kind, actions, depth), node, won)
    )


@pytest.mark.parametrize("original", [*(make(2, 3) for make in FACTORIES.values()), FICKLE])
def test_an_automaton_survives_its_graph(original):
    rebuilt = tw.automaton(original.graph())
    assert nx.utils.graphs_equal(rebuilt.graph(), original.graph())
    assert tw.System(MEDIUM, rebuilt).payoff() == pytest.approx(
        tw.System(MEDIUM, original).payoff()
    )


def test_custom_automata_from_tables_and_named_nodes():
    tables = tw.automaton(action_of=[0, 0, 1], on_win=[1, 1, 2], on_loss=[2, 0, 0], initial=[1, 2])
    graph = nx.DiGraph()
    graph.add_nodes_from([("shy", {"action": 0}), ("sure", {"action": 0, "initial": True})])
    graph.add_node("other", action=1)
    graph.add_edges_from([("shy", "sure"), ("sure", "sure"), ("other", "other")], won=True)
    graph.add_edges_from([("shy", "other"), ("sure", "shy"), ("other", "shy")], won=False)
    for automaton in (tables, tw.automaton(graph)):
        assert automaton.respond(word("LLWLL")) == [0, 1, 1, 0, 1]
    assert list(tw.automaton(graph).graph()) == ["shy", "sure", "other"]


def test_win_loss_and_payoff_spell_the_same_game():
    for game in (tw.medium(loss=[0.4, 0.7]), tw.medium(payoff=[0.2, -0.4])):
        assert game.win.tolist() == [0.6, 0.3]
        assert game.payoff.tolist() == [0.2, -0.4]
    assert tw.medium(win=[0.1 + 0.2]).win[0] == 0.3


def test_a_tiny_chance_of_losing_is_kept():
    system = tw.System(tw.medium(loss=[1e-20, 3e-20]), tw.linear(2, 1))
    assert system.frequencies() == pytest.approx([0.75, 0.25])


def test_float32_rounding_is_accepted():
    thirds = np.full((3, 3), 1 / 3, np.float32)
    die = tw.automaton(action_of=[0, 1, 2], on_win=thirds, on_loss=thirds)
    medium = tw.medium(win=np.float32([0.6, 0.7, 0.8]))
    assert medium.win.tolist() == [0.6, 0.7, 0.8]
    assert tw.System(medium, die).payoff() == pytest.approx(0.4, abs=1e-14)
    switch = tw.switching_medium(win=thirds, switch=thirds).switch
    np.testing.assert_allclose(switch.sum(axis=-1), 1, rtol=1e-15)


def test_numpy_and_float_integers_are_accepted():
    assert tw.linear(np.int8(2), 3.0) == tw.linear(2, np.array(3)) == L
    system = tw.System(MEDIUM, L, start=np.array(1))
    assert system.start == (1,)
    assert system.simulate(1e3, seed=np.int64(1)).frequencies(0.0).sum() == pytest.approx(1)


def test_dataframes_bring_their_labels():
    frame = pd.DataFrame([[0.1, 0.2], [0.3, 0.4]], index=["Up", "Down"], columns=["Left", "Right"])
    labels = (("Up", "Down"), ("Left", "Right"))
    assert tw.zero_sum(payoff=frame).labels == tw.game(win=[frame, frame]).labels == labels
    assert tw.zero_sum(payoff=frame).payoff.tolist() == [[0.1, 0.2], [0.3, 0.4]]
    assert tw.zero_sum(payoff=frame, labels=["a", "b"]).labels == (("a", "b"),) * 2
    assert tw.zero_sum(payoff=pd.DataFrame(SWAP)).labels is None
    assert tw.medium(win=frame["Left"]).labels == labels[:1]
    assert tw.switching_medium(win=frame, switch=0.1).labels == labels[1:]
    assert (tw.medium(win=frame["Left"]).label(0, 1), MEDIUM.label(0, 1)) == ("Down", "2")


def test_rescale_divides_a_zero_sum_game_and_stretches_any_other():
    zero_sum = tw.zero_sum(payoff=nashpy.Game([[1, 2], [3, 4]]), rescale=True)
    assert zero_sum.payoff.tolist() == [[0.25, 0.5], [0.75, 1]]
    general = tw.game(payoff=nashpy.Game([[1, 2]], [[3, 5]]), rescale=True)
    assert general.payoff.tolist() == [[[-1, -0.5]], [[0, 1]]]
    assert tw.medium(payoff=[1e308, -1e308], rescale=True).payoff.tolist() == [1, -1]
    assert tw.medium(payoff=[3, 3], rescale=True).payoff.tolist() == [0, 0]
    assert tw.zero_sum(payoff=[[0, 0]], rescale=True).payoff.tolist() == [[0, 0]]


def test_the_model_is_immutable():
    given = np.array([0.8, 0.6])
    system = tw.System(tw.medium(win=given), FICKLE)
    before = system.payoff()
    given[0] = 0
    for result in (system.occupancy(), system.frequencies(), system.play_frequencies()):
        result[:] = 0
    assert system.game.win[0] == 0.8
    assert (system.payoff(), system.occupancy().sum()) == (before, pytest.approx(1))
    for thing, name in ((L, "depth"), (MEDIUM, "win"), (system, "game"), (FICKLE, "actions")):
        with pytest.raises(AttributeError):
            setattr(thing, name, 1)
    for twin in (system, copy.deepcopy(system), pickle.loads(pickle.dumps(system))):
        game = twin.game
        arrays = (game.win, game.payoff, game.outcomes, game.rule.odds, *twin.players[0].tables)
        assert not any(array.flags.writeable for array in arrays)


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.game.spec.name)
def test_repr_and_pickle_make_the_same_system(system):
    for twin in (eval(repr(system)), pickle.loads(pickle.dumps(system))):
        assert repr(twin) == repr(system)
        assert (twin.game.labels, twin.start) == (system.game.labels, system.start)
        np.testing.assert_array_equal(twin.game.outcomes, system.game.outcomes)
        np.testing.assert_array_equal(*(s.simulate(200, 5, 1).payoff() for s in (twin, system)))


def test_a_pickle_leaves_results_behind():
    system = tw.System(tw.zero_sum(win=SWAP), *[tw.linear(2, 30)] * 2)
    system.occupancy()
    assert len(pickle.dumps(system)) < 3_000


def test_at_depth_and_starting():
    system = tw.System(tw.goore([0.5] * 4), L, FICKLE, tw.krylov(2, 9), start=[0, 1, 0])
    assert system.at_depth(4).players == (tw.linear(2, 4), FICKLE, tw.krylov(2, 4))
    assert system.at_depth(4, player=2).players == (L, FICKLE, tw.krylov(2, 4))
    assert (system.at_depth(4).start, system.starting(None).start) == ((0, 1, 0), None)


def test_import_and_closed_forms_load_nothing_heavy():
    script = """
        import sys
        b = tw.tsetlin_krylov(2, 10**9)
        duel = tw.System(tw.zero_sum(payoff=[[0.2, 0.6], [-0.4, 0.8]]), b, b)
        print(round(duel.payoff(), 9), round(tw.System(tw.medium(win=[0.8, 0.6]), b).payoff(), 9))
        print(sorted({"numba", "matplotlib", "pandas", "ipywidgets"} & set(sys.modules)))
    """
    assert output_of(script) == ["0.3 0.6", "[]"]


def test_global_random_generators_are_untouched():
    def states():
        return random.getstate(), pickle.dumps(np.random.get_state())  # noqa: NPY002

    before = states()
    SYSTEMS[1].simulate(100, runs=2)
    SYSTEMS[1].horizon(10)
    FICKLE.respond([False] * 20)
    tw.reward_penalty(2, 0.1).respond([False] * 20)
    tw.sweep(lambda: SYSTEMS[1], steps=10, progress=False)
    assert states() == before
