import itertools
import json
from pathlib import Path

import numpy as np
import pytest
from random_automata import drawing_tables, sure

import tsetlin_widgets as tw
from tsetlin_widgets.studies.synthesis import search_automata

CASES = json.loads((Path(__file__).parents[1] / "data" / "synthesis.json").read_text())
MEDIUM = tw.medium(win=[0.8, 0.6])


def share(win, player):
    """Of the better action, on average over the medium and its mirror image."""
    both = (list(win), list(win)[::-1])
    return np.mean([tw.System(tw.medium(win=p), player).frequencies()[np.argmax(p)] for p in both])


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['win']}-{case['states']}")
def test_the_reference_cases(case):
    medium, states = tw.medium(win=case["win"]), case["states"]
    best = tw.best_automaton(medium, states)
    assert best.states == states
    assert share(case["win"], best) == pytest.approx(case["share"], abs=1e-11)
    assert tw.cover_hellman_bound(medium, states) == pytest.approx(case["bound"], abs=1e-14)
    expected = tw.automaton(
        action_of=np.repeat([0, 1], states // 2),
        on_win=case["on_win"],
        on_loss=case["on_loss"],
        initial=[states // 2 - 1, states - 1],
    )
    assert best.behaves_like(expected)


def test_the_winners_come_with_the_tables_of_tsetlin_and_krinsky():
    for win, known in (([0.6, 0.8], tw.linear(2, 3)), ([0.4, 0.2], tw.krinsky(2, 3))):
        assert tw.best_automaton(tw.medium(win=win), 6).arrows() == known.arrows()


def best_share_of_all(win, states):
    """Every mirror-symmetric table, solved by a determinant that is 0 for two closed classes."""
    half = np.array(list(itertools.product(range(states), repeat=states)))
    targets = np.hstack([half, (half + states // 2) % states]).reshape(-1, states, 2)
    p = np.repeat(win, states // 2)[:, None]
    moves = np.eye(states)[targets[..., 0]] * (1 - p) + np.eye(states)[targets[..., 1]] * p
    balance = np.eye(states) - moves.transpose(0, 2, 1)
    balance[:, 0] = 1
    shares = np.linalg.inv(balance[abs(np.linalg.det(balance)) > 1e-9])[:, :, 0]
    return shares.reshape(-1, 2, states // 2)[:, np.argmax(win)].sum(axis=1).max()


@pytest.mark.parametrize("states", [2, 4, 6])
@pytest.mark.parametrize(
    "win", [(0.1, 0.05), (0.45, 0.55), (0.95, 0.9), (0.3, 0), (0, 1), (1, 0.7), (0.12, 0.5)]
)
def test_the_search_misses_nothing(win, states):
    best = tw.best_automaton(tw.medium(win=win), states)
    assert share(win, best) == pytest.approx(best_share_of_all(win, states), abs=1e-9)


def test_eight_states_come_in_slices_that_report_progress():
    search, done = search_automata(tw.medium(win=[0.4, 0.2]), 8), []
    with pytest.raises(StopIteration) as end:
        while True:
            done.append(next(search))
    assert len(done) > 50 and done == sorted(done) and done[0] == 0 and 0.9 < done[-1] < 1
    found = share([0.4, 0.2], end.value.value)
    assert share([0.4, 0.2], tw.krinsky(2, 4)) - 1e-12 <= found < 128 / 129


@pytest.mark.parametrize("win", [(0, 0), (0.5, 0.5), (0.7, 1), (1, 0)])
def test_a_tie_goes_to_tsetlin(win):
    assert tw.best_automaton(tw.medium(win=win), 6).behaves_like(tw.linear(2, 3))


@pytest.mark.parametrize("p", [0, 0.5, 1])
def test_between_equal_actions_nothing_can_be_learnt(p):
    medium = tw.medium(win=[p, p])
    best = tw.System(medium, tw.best_automaton(medium, 4), start=0)
    assert best.frequencies()[0] == pytest.approx(0.5) == tw.cover_hellman_bound(medium, 4)


@pytest.mark.parametrize(
    ("medium", "states", "cause"),
    [
        (MEDIUM, 10, "up to 8 states"),
        (MEDIUM, 5, "5 is odd"),
        (MEDIUM, 2.5, "states is 2.5"),
        ([0.8, 0.6], 4, "must be a medium"),
        (tw.medium(win=[0.8, 0.6, 0.1]), 4, "two actions"),
        (tw.switching_medium(win=[[0.8, 0.2], [0.2, 0.8]], switch=0.1), 4, "stationary"),
    ],
)
def test_what_cannot_be_searched_is_refused(medium, states, cause):
    with pytest.raises(ValueError, match=cause):
        tw.best_automaton(medium, states)


def test_no_random_automaton_beats_the_bound():
    random = np.random.default_rng(1)
    for trial in range(300):
        win, states = random.uniform(0.02, 0.98, 2), int(random.integers(2, 7))
        drawing = tw.automaton(**drawing_tables(random, states, spread=0.15))
        player = drawing if trial % 2 else sure(random, states)
        assert share(win, player) <= tw.cover_hellman_bound(tw.medium(win=win), states) + 1e-12


@pytest.mark.parametrize("states", [2, 3, 6, 9])
@pytest.mark.parametrize("win", [(0.8, 0.6), (0.2, 0.4), (0.55, 0.45), (1, 0.5), (0.3, 0)])
def test_the_line_closes_in_on_the_bound_from_below(win, states):
    medium = tw.medium(win=win)
    line = tw.cover_hellman(medium, states, rarity=1e-8)
    assert line.states == states
    assert -1e-15 <= tw.cover_hellman_bound(medium, states) - share(win, line) < 1e-6


def test_nearness_is_paid_for_in_waiting():
    near = tw.cover_hellman(MEDIUM, 6, rarity=0.0005)
    assert 32 / 33 - share([0.8, 0.6], near) < 0.001
    waits = [tw.System(MEDIUM, own).waiting_time() for own in (tw.linear(2, 3), near)]
    assert waits[1] > 100 * waits[0]


def test_the_bound_holds_at_any_size():
    assert tw.cover_hellman_bound(MEDIUM, 1) == 0.5
    assert tw.cover_hellman_bound(MEDIUM, 10**9) == 1
    assert tw.cover_hellman_bound(tw.medium(loss=[1e-30, 2e-30]), 6) == pytest.approx(32 / 33)
