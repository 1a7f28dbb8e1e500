"""A learner or a game from outside the package is one registered factory."""

import importlib
import json
import pickle
import sys
import textwrap

import numpy as np
import pytest
from joblib import Parallel, delayed

import tsetlin_widgets as tw
from tsetlin_widgets import catalogue, spec

MEDIUM = tw.medium(win=[0.8, 0.6])

OWN_KINDS = '''
    import tsetlin_widgets as tw
    from tsetlin_widgets import catalogue

    @catalogue.learner(title="Forgetful F", short="F", parameters=[catalogue.DEPTH])
    def forgetful(actions, depth):
        """As L, but a loss sends it straight back to level 1."""
        states = range(actions * depth)
        return tw.automaton(
            action_of=[s // depth for s in states],
            on_win=[s + (s % depth < depth - 1) for s in states],
            on_loss=[s - s % depth if s % depth else (s + depth) % len(states) for s in states],
        )

    @catalogue.game(title="Meeting")
    def meeting(places=2, reward=0.9, named=True):
        win = [[reward if a == b else 0.2 for b in range(places)] for a in range(places)]
        return tw.game(win=[win, win], labels=list("ABCD"[:places]) if named else None)
'''


@pytest.fixture(autouse=True)
def private_catalogue(monkeypatch):
    monkeypatch.setattr(catalogue, "_KINDS", dict(catalogue._KINDS))


@pytest.fixture
def own(tmp_path, monkeypatch):
    (tmp_path / "own_kinds.py").write_text(textwrap.dedent(OWN_KINDS))
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("own_kinds")
    del sys.modules["own_kinds"]


def test_the_menu_lists_what_a_slider_can_build():
    menu = catalogue.menu()
    assert list(menu)[:6] == [
        *("linear", "tsetlin_krylov", "krinsky", "krylov", "reward_inaction", "reward_penalty")
    ]
    for name, kind in menu.items():
        for end in (0, -1):
            made = kind.from_menu(3, **{own.name: own.stops[end] for own in kind.parameters})
            assert (made.spec.name, made.name, made.actions) == (name, kind.title, 3)
    assert catalogue.kind_of(tw.krinsky) is menu["krinsky"]
    assert catalogue.kind_of(tw.krinsky(2, 2)) is catalogue.kind_of(len) is None


def test_a_learner_from_outside_has_a_name_a_depth_and_a_place_in_the_menu(own):
    learner = own.forgetful(2, 3.0)
    assert repr(learner) == "forgetful(actions=2, depth=3)"
    assert (learner.name, learner.short_name, learner.depth) == ("Forgetful F", "F", 3)
    assert learner.at_depth(5) == own.forgetful(depth=5, actions=2) != learner
    assert learner.at_depth(5).states == 10
    assert catalogue.menu()["forgetful"].build is own.forgetful


def test_a_learner_from_outside_gets_the_chain_and_no_limit(own):
    system = tw.System(MEDIUM, own.forgetful(2, 4))
    # A visit to level 1 lasts 1 + p/q plays, and ends the action with probability q.
    stays = 1 / (1 - MEDIUM.win) ** 2
    assert system.payoff() == pytest.approx(np.average(MEDIUM.payoff, weights=stays), abs=1e-14)
    assert system.limit().payoff is None
    run = system.simulate(20_000, runs=20, seed=1)
    assert run.payoff().mean() == pytest.approx(system.payoff(), abs=5 * run.standard_error())


def test_a_kind_built_on_another_inherits_neither_formula_nor_limit():
    @catalogue.learner(title="Shallow", parameters=[catalogue.DEPTH])
    def shallow(actions, depth):
        return tw.tsetlin_krylov(actions, min(depth, 2))

    duel = tw.zero_sum(payoff=[[0.2, 0.6], [-0.4, 0.8]])
    for game in (MEDIUM, duel):
        system = tw.System(game, *[shallow(2, 9)] * game.players)
        same = tw.System(game, *[tw.tsetlin_krylov(2, 2)] * game.players)
        assert system.payoff() == pytest.approx(same.payoff(), abs=1e-14)
        assert system.limit().payoff is None
    assert (shallow(2, 9).depth, shallow(2, 9).ladder.levels) == (9, 2)
    assert tw.tsetlin_krylov(2, 2).name == "Tsetlin–Krylov B"


def test_a_closed_form_of_its_own_serves_as_far_as_it_goes(own):
    forms = catalogue.ClosedForms(lambda p, q, depth: q ** -min(depth, 2))
    solved = catalogue.learner(title="Solved", closed_forms=forms)(own.forgetful.__wrapped__)
    for win in ([0.8, 0.6, 0.1], [1, 0.5, 1]):
        chain, closed = (tw.System(tw.medium(win=win), f(3, 4)) for f in (own.forgetful, solved))
        assert closed.frequencies() == pytest.approx(chain.frequencies(), abs=1e-14)
        assert closed.limit().payoff is None
    assert tw.theory.play_shares(tw.System(MEDIUM, solved(2, 4))) is not None


def test_kinds_from_outside_go_into_data_and_a_script(own):
    game = own.meeting(3, np.float64(0.7), named=False)
    system = tw.System(game, own.forgetful(3, 2), tw.linear(3, 2))
    assert (repr(game), game.title) == ("meeting(places=3, reward=0.7, named=False)", "Meeting")
    assert spec.imports(system) == [
        "from own_kinds import forgetful",
        "from own_kinds import meeting",
    ]
    script = {"tw": tw}
    exec("\n".join([*spec.imports(system), f"system = {system!r}"]), script)
    from_link = spec.from_data(json.loads(json.dumps(spec.to_data(system))))
    for twin in (script["system"], from_link, pickle.loads(pickle.dumps(system))):
        assert (twin, twin.game.labels, twin.payoff()) == (system, None, system.payoff())


def test_a_kind_from_a_notebook_travels_to_a_worker_and_is_renewed_by_an_edit():
    def define(step):
        @catalogue.learner(title="Stepper")
        def stepper(actions, depth):
            return tw.linear(actions, depth * step)

        return stepper(2, 1)

    before, after = define(1), define(2)
    assert before != after
    assert (before.tables.action_of.size, after.tables.action_of.size) == (2, 4)
    assert spec.from_data(spec.to_data(before)) == after
    (deepened,) = Parallel(2)([delayed(before.at_depth)(3)])
    assert (repr(deepened), deepened.states) == ("stepper(actions=2, depth=3)", 6)
    assert spec.imports(after)[0].startswith("# Paste the definition of stepper")


def test_a_factory_that_reads_a_changed_variable_gets_no_stale_result():
    @catalogue.learner(title="Stubborn")
    def stubborn(actions):
        return tw.automaton(action_of=[0, 1], on_win=[favourite] * 2, on_loss=[favourite] * 2)

    for favourite in (0, 1):
        run = tw.System(MEDIUM, stubborn(2)).simulate(5, seed=1)
        assert run.position()[1].tolist() == [favourite]


def test_arguments_are_private_and_a_function_is_refused_as_data():
    @catalogue.game(title="Shaped")
    def shaped(points, shape=abs):
        return tw.medium(win=[shape(points.pop()), shape(points.pop())])

    points = [0.1, -0.2]
    game = shaped(points)
    points[0] = 1
    assert game.spec.arguments["points"] == [0.1, -0.2]
    assert game == shaped(np.array([0.1, -0.2])) != shaped([0.1, -0.2], lambda x: x * x)
    with pytest.raises(tw.checks.Refusal, match="abs is no plain data"):
        spec.to_data(game)


def test_a_mistaken_registration_is_explained(own):
    def linear(actions):
        return MEDIUM

    def starred(*sizes): ...

    register = catalogue.learner(title="Mine")
    with pytest.raises(ValueError, match="The name linear is taken"):
        register(linear)
    with pytest.raises(ValueError, match="a link needs its name"):
        register(lambda actions: None)
    with pytest.raises(ValueError, match=r"takes \*sizes"):
        register(starred)
    linear.__name__ = "mine"
    with pytest.raises(ValueError, match="parameters lists depth"):
        catalogue.learner(title="Mine", parameters=[catalogue.DEPTH])(linear)
    with pytest.raises(ValueError, match="must return a learner"):
        register(linear)(2)
    with pytest.raises(ValueError, match=r"depth is 1000000000, .* to 1,000,000"):
        own.forgetful(2, 10**9)
