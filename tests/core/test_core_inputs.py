"""Tables and rules in the other forms that code brings them in."""

import re

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import tsetlin_widgets as tw

DILEMMA = [[(3, 3), (0, 5)], [(5, 0), (1, 1)]]
SPARSE = [
    sparse.csr_array,
    sparse.csr_matrix,
    sparse.coo_array,
    sparse.dok_array,
    sparse.lil_matrix,
]
MOVES = np.array([[0, 0.25, 0.75], [1, 0, 0], [0.5, 0, 0.5]])


def own(on_loss, **more):
    return tw.automaton(action_of=[0, 0, 1], on_win=[1, 1, 2], on_loss=on_loss, **more)


@pytest.mark.parametrize("cells", [DILEMMA, list(map(tuple, DILEMMA)), tuple(map(tuple, DILEMMA))])
def test_tuples_that_could_be_cells_or_rows_are_refused_with_both_spellings(cells):
    with pytest.raises(tw.checks.Refusal, match="cells") as caught:
        tw.game(payoff=cells, rescale=True)
    as_cells, as_rows = map(eval, re.findall(r"payoff=(\[.*?\]\]\])", caught.value.advice))
    assert as_cells == [[[3, 0], [5, 1]], [[3, 5], [0, 1]]]
    assert as_rows == np.array(DILEMMA).tolist()


@pytest.mark.parametrize("shape", [(3, 3), (3, 2), (1, 2), (2, 2, 2), (4, 3, 2)])
def test_tuples_that_can_only_be_cells_are_read_so(shape):
    tables = np.random.default_rng(1).random((len(shape), *shape))

    def cells(part):
        return tuple(part) if part.ndim == 1 else [cells(row) for row in part]

    assert tw.game(win=cells(np.moveaxis(tables, 0, -1))) == tw.game(win=tables)


def test_tuples_that_can_only_be_rows_are_read_so():
    rows = ((0.1, 0.2, 0.3), (0.4, 0.5, 0.6))
    assert tw.game(win=(rows, rows)) == tw.game(win=np.array([rows, rows]))


def test_a_dataframe_of_tuples_holds_cells():
    frame = pd.DataFrame(DILEMMA, index=["C", "D"], columns=["c", "d"])
    tables, labels = [[[3, 0], [5, 1]], [[3, 5], [0, 1]]], [["C", "D"], ["c", "d"]]
    assert tw.game(payoff=frame, rescale=True) == tw.game(
        payoff=tables, labels=labels, rescale=True
    )


@pytest.mark.parametrize("mark", ["False", "True", "", 2, np.nan, [False]])
def test_a_mark_that_is_no_truth_value_is_refused(mark):
    graph = tw.linear(2, 2).graph()
    nx.set_node_attributes(graph, {(0, 2): mark}, "initial")
    with pytest.raises(ValueError, match=r"initial of node \(0, 2\) is .* True or False"):
        tw.automaton(graph)


@pytest.mark.parametrize("form", SPARSE)
def test_a_sparse_matrix_is_the_same_as_a_dense_one(form):
    matrix = form(MOVES)
    assert own(matrix) == own(MOVES) == own([{1: 0.25, 2: 0.75}, 0, {0: 0.5, 2: 0.5}])
    assert own(form(np.eye(3, dtype=bool))) == own([0, 1, 2])
    assert tw.zero_sum(win=matrix) == tw.zero_sum(win=MOVES)
    assert tw.game(win=[matrix, MOVES]) == tw.game(win=[MOVES, MOVES])
    assert tw.switching_medium(win=matrix, switch=matrix) == tw.switching_medium(
        win=MOVES, switch=MOVES
    )


VAST = sparse.eye_array(100_000)
REFUSED = [
    (lambda: own(sparse.csr_array(MOVES * 2)), "on_loss[0][2] is 1.5"),
    (lambda: own(sparse.csr_array(MOVES / 2)), "The row on_loss[0] sums to 0.5"),
    (lambda: own(sparse.csr_array((3, 3))), "The row on_loss[0] sums to 0"),
    (lambda: own(VAST), "on_loss has 100000×100000 entries"),
    (lambda: tw.zero_sum(win=VAST), "win has 10,000,000,000 entries"),
    (lambda: tw.game(win=[MOVES, VAST]), "win has 10,000,000,000 entries"),
    (lambda: tw.zero_sum(win=[[0.5] * 10**5] * 10**5), "win has 10,000,000,000 entries"),
    (lambda: tw.zero_sum(win=np.array([[0.1, "x"]], object).view(np.matrix)), "win[0][1] is 'x'"),
    (lambda: own([{1: 0.5}, 0, 0]), "The row on_loss[0] sums to 0.5"),
    (lambda: own([{3: 1}, 0, 0]), "The next state in on_loss[0] is 3"),
    (lambda: own([{1: 1}, 0]), "on_loss has 2 entries"),
    (lambda: own([[(1, 0.5, 0.5)], 0, 0]), "on_loss[0] is [(1, 0.5, 0.5)]"),
    (lambda: own(MOVES, names=["a", "b"]), "names is ['a', 'b']"),
    (lambda: own(MOVES, names="abc"), "names is 'abc'"),
    (lambda: own(MOVES, names=["a", "b", "a"]), "names has 'a' 2 times"),
]


@pytest.mark.parametrize(("call", "opening"), REFUSED, ids=[row[1] for row in REFUSED])
def test_a_fault_is_named(call, opening):
    with pytest.raises(ValueError, match="^" + re.escape(opening)):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: tw.medium(win=[1.3]),
        lambda: tw.medium(payoff=[3]),
        lambda: tw.System(tw.medium(win=[0.5]), tw.reward_inaction(1, 0.1)).payoff(),
        lambda: tw.System(tw.medium(win=[0.5]), tw.linear(1, 10**9)).occupancy(),
        lambda: tw.System(tw.medium(win=[0.5]), tw.linear(1, 10**9)).simulate(1),
        lambda: tw.System(tw.medium(win=[0.5]), tw.linear(1, 2)).cycles(),
    ],
)
def test_a_cause_names_no_code(call):
    with pytest.raises(tw.checks.Refusal) as caught:
        call()
    assert caught.value.advice
    assert not re.search(r"=|simulate\b|Use ", caught.value.cause)
