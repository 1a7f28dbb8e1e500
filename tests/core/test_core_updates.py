"""The ways in which users write an update, and the advice when a scheme does not settle."""

import numpy as np
import pytest

import tsetlin_widgets as tw
from tsetlin_widgets.numerics.work import LIVE
from tsetlin_widgets.simulation.own_rules import own_rule

MEDIUM = tw.medium(win=[0.8, 0.6, 0.3])


def returning(p, action, reward, totals, pulls):
    p = (totals + 1) / (pulls + 2)
    return p / p.sum()


def with_many_arrays(p, action, reward, totals, pulls):
    means = totals / np.maximum(pulls, 1)
    tried, rest = pulls > 2, totals[1:] + 1
    older = newer = means + 1
    for _ in range(3):
        older, newer = newer, pulls * 0.5 + newer[0]
    p *= 0.9
    p[np.argmax(-(means**2) * tried + older / newer + rest[0] * reward)] += 0.1


@pytest.mark.parametrize("update", [returning, with_many_arrays])
def test_scratch_arrays_give_the_results_of_python(update):
    compiled = tw.scheme(3, update)
    assert len(own_rule(compiled.update, 3)._scratch) >= 2

    class InPython:
        def __call__(self, *arguments):
            return update(*arguments)

    with pytest.warns(UserWarning, match="runs in Python"):
        expected = (
            tw.System(MEDIUM, tw.scheme(3, InPython())).simulate(200, 5, 1).probabilities()[1]
        )
    found = tw.System(MEDIUM, compiled).simulate(200, 5, 1).probabilities()[1]
    assert found == pytest.approx(expected) and np.ptp(found) > 0.1


@pytest.mark.parametrize(
    ("learner", "level", "advice"),
    [
        (tw.reward_inaction(3, 0.1), 1, "only approach 1"),
        (tw.reward_penalty(3, 0.01), 0.99, "may never reach 0.99"),
        (tw.discretised_pursuit(3, 15), 1, "Raise steps"),
    ],
)
def test_the_advice_fits_why_runs_did_not_settle(learner, level, advice):
    with pytest.warns(UserWarning, match=advice):
        tw.System(MEDIUM, learner).settling(level, 50, 1, steps=75)


@pytest.mark.parametrize(("first", "advice"), [(1, "more than one action"), (0.995, "above 0.995")])
def test_the_advice_fits_a_scheme_that_starts_settled(first, advice):
    with pytest.raises(ValueError, match=advice):
        tw.System(MEDIUM, tw.reward_inaction(3, 0.1, [first, 1 - first, 0])).settling(0.99)


@pytest.mark.parametrize(("resolution", "steps"), [(6, 10**6), (60, 500)])
def test_a_best_action_is_certain_where_all_are_alike(resolution, steps):
    system = tw.System(tw.medium(win=[0.7] * 3), tw.discretised_reward_inaction(3, resolution))
    assert (system.chance_of_best([1, 7, 50, steps]) == 1).all()


def test_a_large_chain_is_built_in_slices():
    learner = tw.discretised_reward_inaction(3, 123)
    work = tw.System(MEDIUM, learner).solve_settling(0.99, LIVE)
    for _ in range(20):
        next(work)
    assert len(list(learner.preparing())) > 20 and not list(learner.preparing())


@pytest.mark.parametrize(
    ("kind", "rate", "least", "most"),
    [(tw.reward_inaction, 0.0556, 0, 0.2), (tw.pursuit, 0.0345, 0.35, 0.65)],
)
def test_about_half_of_pursuit_s_wrong_runs_recover_as_the_lesson_says(kind, rate, least, most):
    system = tw.System(tw.medium(win=[0.8, 0.6]), kind(2, rate))
    wrong = 1 - system.settling(0.99, 20_000, 1).accuracy
    still_wrong = 1 - system.simulate(2_000, 20_000, 1).chance_of_best()
    assert 0.003 < wrong < 0.008 and least <= 1 - still_wrong / wrong <= most
