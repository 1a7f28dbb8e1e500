"""Seeded automata for property tests."""

import numpy as np

import tsetlin_widgets as tw


def sure(random, states, actions=2):
    action_of = random.permutation(np.append(range(actions), random.integers(0, actions, states)))
    action_of = np.append(range(actions), action_of[: states - actions])
    on_win, on_loss = random.integers(0, states, (2, states))
    initial = [random.choice(np.flatnonzero(action_of == action)) for action in range(actions)]
    return tw.automaton(action_of=action_of, on_win=on_win, on_loss=on_loss, initial=initial)


def rows(random, *shape, spread=1.0):
    """Distributions along the last axis, some with zeros."""
    weights = random.random(shape) ** (1 / spread) * (random.random(shape) < 0.7)
    weights[weights.sum(axis=-1) == 0] = 1
    return weights / weights.sum(axis=-1, keepdims=True)


def drawing_tables(random, states, actions=2, spread=1.0):
    action_of = rows(random, states, actions, spread=spread)
    action_of[0] = 1 / actions
    on_win, on_loss = rows(random, 2, states, actions, states, spread=spread)
    return {"action_of": action_of, "on_win": on_win, "on_loss": on_loss}
