import copy
import pickle
import re

import numpy as np
import pytest
from random_automata import drawing_tables

import tsetlin_widgets as tw
from tests.stand_in import paused
from tsetlin_widgets.spec import from_data, to_data

WIN = np.array([0.8, 0.6, 0.3])
MEDIUM = tw.medium(win=WIN[:2])
LINE = {
    "action_of": [0, {0: 0.5, 1: 0.5}, 1],
    "on_win": [0, 1, 2],
    "on_loss": [{0: 0.9, 1: 0.1}, [2, 0], {2: 0.9, 1: 0.1}],
}


def test_exact_results_and_runs_follow_the_chain_of_the_states():
    random = np.random.default_rng(5)
    for actions in (2, 3) * 5:
        tables, p = drawing_tables(random, 5, actions), WIN[:actions, None]
        draws = tables["action_of"]
        moves = np.einsum("sa,san->sn", draws, p * tables["on_win"] + (1 - p) * tables["on_loss"])
        occupancy = np.linalg.matrix_power(moves, 1_000)[0]
        system = tw.System(tw.medium(win=p.ravel()), tw.automaton(**tables))
        assert system.occupancy() == pytest.approx(occupancy, abs=1e-11)
        assert system.frequencies() == pytest.approx(occupancy @ draws, abs=1e-11)
        run = system.simulate(50_000, runs=4, seed=1)
        assert run.occupancy() == pytest.approx(occupancy, abs=0.01)
        assert run.frequencies() == pytest.approx(occupancy @ draws, abs=0.01)


def test_every_way_of_writing_it_gives_one_automaton():
    on_loss = np.zeros((3, 2, 3))
    on_loss[0, 0, :2], on_loss[1], on_loss[2, 1, 1:] = [0.9, 0.1], np.eye(3)[[2, 0]], [0.1, 0.9]
    matrices = {"action_of": [[1, 0], [0.5, 0.5], [0, 1]], "on_win": np.eye(3)}
    expected = sorted(tw.automaton(**LINE).arrows())
    for rule in (on_loss, on_loss.tolist(), list(on_loss)):
        player = tw.automaton(**matrices, on_loss=rule)
        assert sorted(player.arrows()) == expected
    assert (player.states, player.draws(1)) == (3, {0: 0.5, 1: 0.5})
    assert (1, False, 2, 1, 0) in expected and (1, True, 1, 1, None) in expected


def test_a_matrix_of_sure_actions_is_an_ordinary_automaton():
    rules = {"on_win": [0, 1], "on_loss": [1, 0]}
    assert tw.automaton(action_of=np.eye(2), **rules) == tw.automaton(action_of=[0, 1], **rules)


def test_it_survives_code_links_pickles_and_graphs_digit_for_digit():
    random = np.random.default_rng(6)
    named = tw.automaton(**LINE, initial=[1, 1], names=["left", "?", "right"], name="Line")
    for player in [named, *(tw.automaton(**drawing_tables(random, 4, 3)) for _ in range(10))]:
        word = (random.random(50) < 0.5).tolist()
        twins = [eval(repr(player)), from_data(to_data(player)), copy.deepcopy(player)]
        for twin in [*twins, pickle.loads(pickle.dumps(player))]:
            assert twin == player and hash(twin) == hash(player)
            assert twin.respond(word, 1, seed=3) == player.respond(word, 1, seed=3)
        again = tw.automaton(player.graph())
        assert set(again.arrows()) == set(player.arrows())
        assert again.spec.arguments["initial"].tolist() == player.spec.arguments["initial"].tolist()


def test_a_run_speaks_of_the_states_as_written():
    system = tw.System(MEDIUM, tw.automaton(**LINE))
    trace = system.simulate(5_000, seed=2).trace()
    seen = set(zip(trace.states[:, 0].tolist(), trace.actions[:, 0].tolist(), strict=True))
    assert seen == {(0, 0), (1, 0), (1, 1), (2, 1)}
    drawn = set()
    for seed in range(12):
        run = system.simulate(10, seed=seed).place(1)
        (state,), (action,) = run.position()
        assert state == 1 and run.placements == [(10, 0, 1)]
        assert run.advance(1).trace([11]).actions[0, 0] == action
        assert system.simulate(10, seed=seed).place(1).position()[1] == action
        drawn.add(action)
    assert drawn == {0, 1}
    with pytest.raises(ValueError, match="from 0 to 2"):
        run.place(3)


def test_it_plays_in_a_crowd():
    system = tw.System(tw.goore([0.2, 0.9, 0.4, 0.1]), *[tw.automaton(**LINE)] * 3)
    run = system.simulate(100_000, runs=4, seed=3)
    assert run.occupancy(2) == pytest.approx(system.occupancy(2), abs=0.015)
    assert run.payoff(None).mean() == pytest.approx(system.payoff(None), abs=0.01)


def test_the_picture_shows_each_state_once_with_what_it_plays():
    run = tw.System(MEDIUM, tw.automaton(**LINE, names=["a", "b", "c"])).simulate(100, seed=1)
    texts = [text.get_text() for text in tw.plots.state_graph(run).texts if text.get_visible()]
    for text in ("a", "b", "c", "1: 100%", "1: 50%", "2: 50%", "2: 100%", "on 1", "on 2"):
        assert texts.count(text) == 1, text


def test_an_explorer_shows_it_and_lets_a_person_be_its_medium():
    system = tw.System(MEDIUM, tw.automaton(**LINE))
    page = paused(tw.explore(system), plays=0)
    assert float(page.cards()[0]) == pytest.approx(system.payoff(), abs=1e-4)
    met = set()
    for _ in range(400):
        page.explorer.live.answer(False)
        met.add(int(page.explorer.live.experiment.results().run.position()[0][0]))
    assert 1 in met and met <= {0, 1, 2}
    assert not page.click("Lose").errors()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"action_of": [0, {0: 0.5, 1: 0.4}, 1]}, "action_of[1] sums to 0.9"),
        ({"action_of": [[1, 0], [0.5, 0.6], [0, 1]]}, "action_of[1] sums to 1.1"),
        ({"action_of": [[1, 0], [1, 0], [1, 0]]}, "no state plays action 1"),
        ({"action_of": [0, [(0, 0.5), (0, 0.5)], 1]}, "lists an action twice"),
        ({"on_loss": [0, [2, 0, 1], 2]}, "a move for each of the 2 actions"),
        ({"on_loss": [0, [2, None], 2]}, "on_loss[:, 1][1] is None"),
        ({"on_loss": [0, [2, 3], 2]}, "from 0 to 2"),
        ({"on_loss": np.ones((3, 2, 2)) / 2}, "each of the 3 states"),
        ({"on_loss": np.ones((2, 2, 3)) / 3}, "action_of lists 3 states"),
        ({"initial": [2, 2]}, "initial[0] is 2, but that state plays another action"),
    ],
)
def test_a_fault_is_named(change, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        tw.automaton(**{**LINE, **change})
