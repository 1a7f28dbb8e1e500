import itertools

import numpy as np
import pytest
from random_automata import sure

import tsetlin_widgets as tw

W, L = True, False


def words(length):
    return [list(word) for word in itertools.product([W, L], repeat=length)]


def answers(player, length, starts=None):
    starts = range(player.actions) if starts is None else starts
    return [player.respond(word, start) for start in starts for word in words(length)]


def test_a_minimal_automaton_answers_every_word_alike_and_has_no_state_to_spare():
    random, shrunk = np.random.default_rng(2), 0
    for _ in range(150):
        player = sure(random, int(random.integers(3, 8)), int(random.integers(1, 4)))
        small = player.minimal()
        assert answers(small, 5) == answers(player, 5)
        assert small.behaves_like(player) and small.minimal() is small
        # As many states as there are different tables of answers among those that can be reached.
        reached = {
            state
            for start in map(player.initial_state, range(player.actions))
            for word in words(6)
            for state in [start, *player.walk(start, word, 0)]
        }
        action_of, after = player.tables.action_of, player.tables.targets.reshape(-1, 2)
        ends, tables = np.array(sorted(reached))[:, None], []
        for _ in range(player.states):
            tables.append(action_of[ends])
            ends = after[ends].reshape(len(ends), -1)
        assert small.states == len(np.unique(np.hstack(tables), axis=0))
        shrunk += small.states < len(reached)
    assert shrunk > 30


def test_a_distinguishing_word_distinguishes_and_no_shorter_one_does():
    random, lengths = np.random.default_rng(3), set()
    for trial in range(200):
        first = sure(random, int(random.integers(3, 9)))
        tables = {key: own.copy() for key, own in first.spec.arguments.items()}
        tables["on_loss"][random.integers(first.states)] = random.integers(first.states)
        second, start = tw.automaton(**tables), [None, 0, 1][trial % 3]
        starts = None if start is None else [start]
        found = first.distinguish(second, start)
        length = 7 if found is None else len(found.word) - 1
        assert answers(first, length, starts) == answers(second, length, starts)
        if found:
            last = tuple(own.respond(found.word, found.start)[-1] for own in (first, second))
            assert last == found.actions and last[0] != last[1] and start in (None, found.start)
            lengths.add(len(found.word))
    assert lengths >= {1, 2, 3, 4, 5}


def test_the_classical_automata():
    assert tw.linear(2, 2).behaves_like(tw.krinsky(2, 2))
    assert tw.linear(2, 3).distinguish(tw.krinsky(2, 3)) == ([W, L, L], 0, (1, 0))
    deep = tw.linear(2, 5_000)
    assert deep.minimal() is deep
    assert deep.distinguish(tw.linear(2, 5_001)).word == [W] * 5_000 + [L] * 5_000


def test_merged_states_keep_the_first_name():
    player = tw.automaton(
        action_of=[0, 0, 1, 1],
        on_win=[1, 0, 2, 0],
        on_loss=[2, 2, 0, 3],
        names=["left", "left again", "right", "lost"],
    )
    assert player.alike_states() == [[0, 1], [2]]
    assert player.minimal().state_names() == ["left", "right"]
    assert player.behaves_like(tw.linear(2, 1))


def test_events_agree_with_long_responses():
    random, seen = np.random.default_rng(4), set()
    for _ in range(200):
        player = sure(random, 6, 3)
        after, repeated = ((random.random(random.integers(n, 4)) < 0.5).tolist() for n in (0, 1))
        action, start = random.integers(0, 3, 2)
        event = player.event(action, start)
        assert (after in event) == ([start, *player.respond(after, start)][-1] == action)
        late = player.respond(after + repeated * 12, start)[-6 * len(repeated) :]
        assert event.recurs(repeated, after) == (action in late)
        seen.add((after in event, action in late))
    assert len(seen) == 4


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: tw.krylov(2, 3).minimal(), "to chance"),
        (lambda: tw.linear(2, 3).behaves_like(tw.reward_inaction(2, 0.1)), "to chance"),
        (lambda: tw.cover_hellman(tw.medium(win=[0.8, 0.6]), 4).event(0), "to chance"),
        (lambda: tw.linear(2, 3).distinguish(tw.linear(3, 3)), "actions=3"),
        (lambda: tw.linear(2, 3).distinguish("L"), "must be an automaton"),
        (lambda: tw.linear(2, 10**6).minimal(), "at most 200,000"),
        (lambda: tw.linear(2, 3).event(2), "action is 2"),
        (lambda: tw.linear(2, 3).event(0).recurs([]), "repeated is empty"),
        (lambda: [1, 0] in tw.linear(2, 3).event(0), r"word\[0\] is 1"),
    ],
)
def test_questions_without_an_answer_are_refused(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask()
