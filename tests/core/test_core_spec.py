"""Specs as code and as plain data, and the facts that learners and games offer."""

import json
import pickle

import networkx as nx
import numpy as np
import pytest
from core_process import output_of
from scipy import sparse
from test_core_model import FICKLE, MEDIUM, SWAP, SYSTEMS, L

import tsetlin_widgets as tw
from tsetlin_widgets import spec


def copies(value):
    data = json.loads(json.dumps(spec.to_data(value), allow_nan=False))
    return [spec.from_data(data), eval(repr(value)), value.spec.build()]


def random_automaton(seed):
    """Its edges come in any order, some twice, and sum to 1 only roughly."""
    random, graph = np.random.default_rng(seed), nx.MultiDiGraph()
    nodes = ["it's", ("a", (1, 2)), np.int64(7), 0.5, frozenset({3})]
    graph.add_nodes_from((node, {"action": index % 2}) for index, node in enumerate(nodes))
    for node in nodes:
        for won in (False, True):
            for chance in random.dirichlet(np.ones(random.integers(1, 5))).round(7):
                graph.add_edge(node, nodes[random.integers(5)], won=won, probability=chance)
    return tw.automaton(graph)


@pytest.mark.parametrize(
    "system", [*SYSTEMS, *(tw.System(MEDIUM, random_automaton(seed)) for seed in range(12))]
)
def test_data_and_code_make_an_equal_system_with_the_same_digits(system):
    for twin in copies(system):
        assert (twin, hash(twin), repr(twin)) == (system, hash(system), repr(system))
        np.testing.assert_array_equal(*(s.simulate(300, 3, 1).payoff() for s in (twin, system)))
    assert spec.imports(system) == []


def test_any_difference_makes_another_value():
    tables = {"action_of": [0, 1], "on_win": [0, 1], "on_loss": [1, 0]}
    values = [
        *SYSTEMS,
        *(tw.System(MEDIUM, L, start=start) for start in (None, 0, 1)),
        *(MEDIUM, tw.medium(win=[0.6, 0.8]), tw.medium(loss=[0.8, 0.6])),
        *(tw.zero_sum(win=np.full(shape, 0.5)) for shape in ((2, 3), (3, 2))),
        *(L, tw.linear(3, 2), tw.krinsky(2, 3), random_automaton(0), random_automaton(1)),
        *(tw.automaton(**tables, **more) for more in ({}, {"names": ["a", "b"]}, {"name": "a"})),
    ]
    assert len(set(values)) == len(values)
    assert tw.reward_penalty(2, 0.1, 0) == tw.reward_inaction(2, 0.1)


def test_a_hash_does_not_travel_in_a_pickle():
    hash(FICKLE)
    script = f"import pickle; print(pickle.loads({pickle.dumps(FICKLE)!r}) in {{{FICKLE!r}}})"
    assert output_of(script) == ["True"]


def test_state_names_survive():
    for twin in copies(tw.automaton(tw.krylov(2, 2).graph())):
        assert list(twin.graph()) == [(0, 1), (0, 2), (1, 1), (1, 2)]
    assert list(copies(random_automaton(0))[0].graph())[:4] == ["it's", ("a", (1, 2)), 7, 0.5]


def test_a_sparse_rule_and_a_crowd_stay_short():
    assert "on_loss=[{0: 0.1, 1: 0.2, 2: 0.7}, 0, {0: 0.5, 2: 0.5}]" in repr(FICKLE)
    ring = (sparse.eye_array(5_000) + sparse.eye_array(5_000).tocsr()[np.arange(-1, 4_999)]) / 2
    wide = tw.automaton(action_of=np.arange(5_000) % 2, on_win=ring, on_loss=ring)
    assert len(repr(wide)) < len(json.dumps(spec.to_data(wide))) < 100 * wide.states
    crowd = tw.System(tw.distribution_game([0.9, 0.3], 100_000), *[L] * 100_000)
    assert len(json.dumps(spec.to_data(crowd))) < 300
    assert copies(crowd)[0] == crowd


def described(kind, **arguments):
    return {"kind": kind, "arguments": arguments}


@pytest.mark.parametrize(
    "data",
    [
        *(None, 3, "linear", [], {}, {"kind": "linear"}, {"tuple": []}, {"items": [1]}),
        *(described("unheard_of"), described(["linear"]), described("linear", actions=2)),
        described("linear", actions=2, depth=0),
        described("linear", actions=2, depth=2, colour="red"),
        {**spec.to_data(L), "more": 1},
        described("medium", win=[0.5, float("nan")]),
        described("medium", win=spec.to_data(L)),
        described("System", game=spec.to_data(MEDIUM), players=[spec.to_data(L)]),
        described("System", game=spec.to_data(MEDIUM), players=[[spec.to_data(L), 10**12]]),
        described("System", game=spec.to_data(L), players=[[spec.to_data(L), 1]]),
    ],
)
def test_other_data_is_refused(data):
    with pytest.raises(ValueError):
        spec.from_data(data)


def test_learners_offer_their_facts():
    scheme, b = tw.reward_inaction(2, 0.1), tw.tsetlin_krylov(3, 10**9)
    assert [own.depth for own in (L, FICKLE, scheme)] == [3, None, None]
    assert [own.at_depth(2) for own in (L, FICKLE, scheme)] == [tw.linear(2, 2), FICKLE, scheme]
    assert [own.automaton for own in (L, FICKLE, scheme)] == [L, FICKLE, None]
    assert [own.ladder for own in (L, FICKLE, scheme)] == [L, None, None]
    assert [own.keeps_probabilities for own in (L, FICKLE, scheme)] == [False, False, True]
    assert (b.ladder.has_hub, L.ladder.has_hub) == (True, False)
    assert b.ladder.with_levels(2) == tw.tsetlin_krylov(3, 2)


@pytest.mark.parametrize(
    "game",
    [
        MEDIUM,
        tw.zero_sum(payoff=[[0.2, 0.6], [-0.4, 0.8]]),
        tw.game(win=[SWAP, [[0.1, 0.9], [0.3, 0.4]]]),
        tw.game(outcomes=np.random.default_rng(0).dirichlet([1] * 4, (2, 3)).reshape(2, 3, 2, 2)),
        tw.goore([0.1, 0.9, 0.4, 0.3]),
        tw.distribution_game([0.9, 0.3], 3),
    ],
    ids=lambda game: game.title,
)
def test_a_games_chance_and_range_agree_with_its_outcomes(game):
    tables = {player: game.expected(player) for player in range(game.players)}
    tables[None] = np.mean(list(tables.values()), axis=0)
    for player, table in tables.items():
        assert game.chance(player) == pytest.approx(table.mean(), abs=1e-15)
        low, high = game.payoff_range(player)
        assert low - 1e-15 <= table.min() <= table.max() <= high + 1e-15
        if player is not None:
            assert (low, high) == pytest.approx((table.min(), table.max()))
    assert game.exchangeable == (game.players == 3)
    assert (game.vote_rewards is not None) == (game.title == "Goore game")
