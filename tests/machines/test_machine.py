import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from pytest import approx

import tsetlin_widgets as tw
from tsetlin_widgets.machines import machine as machine_module
from tsetlin_widgets.machines.teams import Teams

X, Y = tw.noisy_xor(400, 4, noise=0, seed=1)
FRAME = pd.DataFrame(X, columns=["wet", "cold", "dark", "late"])


def small(**changes):
    usual = {"clauses": 8, "threshold": 4, "s": 2, "epochs": 10, "seed": 1}
    return tw.TsetlinMachine(**usual | changes)


def test_noisy_xor_is_learned_over_ten_seeds():
    clean, scores = tw.truth_table(12), []
    for seed in range(10):
        noisy, labels = tw.noisy_xor(seed=seed)
        assert np.mean(labels != noisy[:, 0] ^ noisy[:, 1]) == approx(0.4, abs=0.03)
        machine = tw.TsetlinMachine(clauses=10, threshold=15, s=3.9, epochs=200, seed=seed)
        scores.append(machine.fit(noisy, labels).score(clean, clean[:, 0] ^ clean[:, 1]))
    assert np.mean(scores) >= 0.98


@pytest.mark.parametrize(
    ("inputs", "depth", "s", "boost"), [(3, 3, 3.9, False), (12, 1, 2, True), (40, 130, 5, False)]
)
def test_every_step_follows_the_papers_rules(inputs, depth, s, boost):
    bits = tw.noisy_xor(30, inputs, seed=2)[0]
    labels, threshold = bits[:, 0] + bits[:, 1], 3
    run = tw.TsetlinMachine(6, threshold, s, depth, boost=boost).simulate(bits, labels, seed=3)
    signs, rows, gaps = np.repeat([1, -1], 3), [], {"picked": [], "up": [], "down": []}
    for _ in range(1_500):
        before = run.machines[0].states()
        step = run.advance(1).latest
        assert_array_equal(run.machines[0].states() - before, step.moves)
        rows.append(step.row)
        literals = np.append(bits[step.row], 1 - bits[step.row]) == 1
        output = ((before < depth) | literals).all(axis=2)
        assert step.own_class == labels[step.row] != step.other_class
        assert not step.feedback[3 - step.own_class - step.other_class].any()
        sides = (step.own_class, step.own_sum, 1), (step.other_class, step.other_sum, -1)
        for team, total, side in sides:
            assert total == output[team] @ signs
            assert step.empty_votes[team] == (before[team] < depth).all(axis=1) @ signs
            total = np.clip(total, -threshold, threshold)
            given = step.feedback[team]
            assert ((given == 0) | (given == np.where(signs == side, 1, 2))).all()
            gaps["picked"] += list((given > 0) - (threshold - side * total) / (2 * threshold))
        kind, fires = step.feedback[..., None], output[..., None]
        may_rise = (kind == 1) & fires & literals & (before < 2 * depth - 1)
        may_fall = (kind == 1) & ~(fires & literals) & (before > 0)
        sure = ~may_rise & ~may_fall
        assert_array_equal(step.moves[sure], ((kind == 2) & fires & ~literals)[sure])
        gaps["up"] += list(step.moves[may_rise] - (1 if boost else (s - 1) / s))
        gaps["down"] += list(step.moves[may_fall] + 1 / s)
    for name, gap in gaps.items():
        assert abs(np.mean(gap)) <= 4 * np.std(gap) / len(gap) ** 0.5, name
    assert sorted(rows[:30]) == sorted(rows[30:60]) == list(range(30))
    assert rows[:30] != rows[30:60]


def test_votes_are_those_of_the_states_and_an_empty_clause_has_none():
    bits = tw.noisy_xor(1_100, 70, seed=4)[0]
    machine = small(epochs=2).fit(bits, bits[:, 0] + bits[:, 69])
    included, literals = machine.states() >= machine.depth, np.hstack([bits, 1 - bits]) == 1
    fires = (~included | literals[:, None, None]).all(axis=3) & included.any(axis=2)
    assert_array_equal(machine.votes(bits), fires @ np.repeat([1, -1], 4))
    assert_array_equal(machine.predict(bits), machine.votes(bits).argmax(axis=1))
    assert not small(epochs=0).fit(X, Y).votes(X).any()


def test_many_classes_with_names_and_rules_in_words():
    labels = np.array(["fine", "frost", "rain", "snow"])[2 * X[:, 0] + X[:, 1]]
    machine = small(epochs=30).fit(FRAME, pd.Series(labels))
    assert machine.score(FRAME[FRAME.columns[::-1]], labels) == 1
    assert " if wet AND NOT cold\n" in machine.rules().split("Class rain")[1].split("  -")[0]
    assert_array_equal(pickle.loads(pickle.dumps(machine)).predict(X), labels)


def test_fit_partial_fit_and_a_run_are_one_process():
    stepwise = small()
    for _ in range(10):
        stepwise.partial_fit(X, Y)
    run = small().simulate(X, Y, 123, runs=3).advance(4_000 - 123)
    assert_array_equal(small().fit(X, Y).states(), stepwise.states())
    assert_array_equal(run.machines[0].states(), stepwise.states())
    assert_array_equal(run.history()[1], small().simulate(X, Y, 4_000, runs=3).history()[1])
    assert (run.machines[1].states() != stepwise.states()).any()
    assert small().partial_fit(X[:1], Y[:1], classes=[0, 1, 2]).classes_.tolist() == [0, 1, 2]


def test_it_works_in_scikit_learn():
    from sklearn.base import is_classifier
    from sklearn.model_selection import GridSearchCV, cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import Binarizer

    assert is_classifier(small())
    assert cross_val_score(small(), FRAME, Y, cv=3).min() == 1
    assert cross_val_score(small(), X, Y, cv=3, scoring="roc_auc").min() == 1
    assert make_pipeline(Binarizer(), small()).fit(7 * X, Y).score(7 * X, Y) == 1
    grid = {"s": np.array([1, 2]), "clauses": np.array([2, 8])}
    search = GridSearchCV(small(), grid, cv=3, error_score="raise").fit(FRAME, Y)
    assert search.best_params_ == {"s": 2, "clauses": 8}


def test_it_does_not_import_scikit_learn():
    code = "import sys, tsetlin_widgets as tw; tw.TsetlinMachine().fit([[0], [1]], [0, 1])"
    subprocess.run(
        [sys.executable, "-c", f"{code}; assert 'sklearn' not in sys.modules"], check=True
    )


def test_a_long_fit_shows_a_bar_and_ctrl_c_keeps_what_was_learned(monkeypatch, capsys):
    learn, machine = Teams.learn, small(epochs=10**6)

    def interrupted(teams, *arguments):
        learn(teams, *arguments)
        if teams.seen:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Teams, "learn", interrupted)
        patch.setattr(machine_module, "SECONDS_BEFORE_BAR", 0)
        machine.fit(X, Y)
    assert "/400M" in capsys.readouterr().err
    assert machine.score(X, Y) == machine.partial_fit(X[:50], Y[:50]).score(X, Y) == 1


@pytest.mark.parametrize(
    ("inputs", "labels", "message"),
    [
        ([[0, 1], [1, 0.5]], [0, 1], r"X\[1\]\[1\] is 0.5, but it must be 0 or 1"),
        ([[0, 1], [1, "1"]], [0, 1], r"X\[1\]\[1\] is '1'"),
        ([[0, None], [1, 1]], [0, 1], r"X\[0\]\[1\] is None"),
        (pd.DataFrame({"a": [True, False], "b": [1, 7]}, ["p", "q"]), [0, 1], r"\['q', 'b'\] is 7"),
        (pd.DataFrame({"a": pd.array([True, None])}), [0, 1], r"X.loc\[1, 'a'\] is <NA>"),
        (pd.DataFrame([[0, 1]], columns=["a", "a"]), [0], "2 columns named 'a'"),
        ([0, 1], [0, 1], "a row for each example"),
        ([], [], "X is empty"),
        ([[0], [1]], [0, np.nan], r"y\[1\] is nan"),
        ([[0], [1]], pd.Series(["a", None]), r"y.loc\[1\] is"),
        ([[0], [1]], ["a", 1], "all numbers or all text"),
        ([[0], [1]], [1, 1], "only the class 1"),
        (np.broadcast_to(0, (10**6, 10**3)), [0], "the limit is"),
    ],
)
def test_bad_input_is_named_and_leaves_the_machine_as_it_was(inputs, labels, message):
    machine = small().fit(X, Y)
    with pytest.raises(ValueError, match=message):
        machine.fit(inputs, labels)
    assert machine.score(X, Y) == 1


def test_misuse_is_named():
    fitted = small().fit(FRAME, Y)
    for act, message in [
        (lambda: small().predict(X), "Call fit first"),
        (lambda: small(clauses=5), "must be even"),
        (lambda: small(clauses=10**6).fit(X, Y), "too many"),
        (lambda: fitted.predict(X[:, :3]), "3 columns"),
        (lambda: fitted.predict(FRAME.rename(columns={"wet": "damp"})), "'damp'"),
        (lambda: fitted.partial_fit(X, Y + 1), "the classes are"),
        (lambda: fitted.score(X, Y.astype(str)), "the classes are"),
        (lambda: fitted.set_params(T=3), "T= is unknown"),
        (lambda: fitted.set_params(depth=3).partial_fit(X, Y), "has changed"),
    ]:
        with pytest.raises(ValueError, match=message):
            act()
