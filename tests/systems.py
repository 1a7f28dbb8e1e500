"""Systems from code, by the name of the tab that should hold each."""

import numpy as np

import tsetlin_widgets as tw

# The examples of other subjects are checked with their tabs.

MEDIUM = tw.medium(win=[0.8, 0.6])


def flip(depth):
    states = np.arange(2 * depth)
    deeper = np.minimum(states % depth + 1, depth - 1) + states // depth * depth
    return tw.automaton(action_of=states // depth, on_win=deeper, on_loss=(states < depth) * depth)


FITTING = {
    "OneAutomaton": [
        tw.System(tw.medium(win=[0.333, 1 / 7], labels=["a", "b"]), tw.krylov(2, 80), start=[1]),
        tw.System(tw.medium(payoff=np.linspace(-0.5, 0.5, 9)), tw.reward_penalty(9, 0.03)),
        tw.System(MEDIUM, flip(3)),
        tw.System(tw.medium(loss=[1 / 3, 0.07]), tw.linear(2, 5)),
    ],
    "ZeroSum": [
        tw.System(tw.zero_sum(loss=[[0.1, 0.7, 0.4]]), tw.linear(1, 2), tw.krinsky(3, 6)),
    ],
    "AnyGame": [tw.System(tw.game(win=np.eye(2)[[[0, 1], [1, 0]]]), *[tw.linear(2, 2)] * 2)],
    "ChangingMedium": [
        tw.System(tw.switching_medium(win=np.eye(3), switch=0.0123), tw.reward_inaction(3, 0.1))
    ],
    "Collective": [
        tw.System(tw.goore([0.2, 0.9, 0.4, 0.1]), *[tw.linear(2, 2)] * 3),
        tw.System(tw.distribution_game([0.9, 0.3], 30), *[tw.tsetlin_krylov(2, 3)] * 30),
    ],
    "Plain": [
        tw.System(tw.goore([0.2, 0.9, 0.4]), tw.linear(2, 2), tw.reward_inaction(2, 0.1)),
        tw.System(tw.game(outcomes=np.full((2, 2, 2, 2), 0.25)), *[tw.linear(2, 2)] * 2),
        tw.System(tw.game(win=np.full((3, 2, 2, 2), 0.6)), *[tw.linear(2, n) for n in (1, 2, 3)]),
        tw.System(tw.switching_medium(win=np.eye(2), switch=[[0.9, 0.1], [0.3, 0.7]]), flip(2)),
        tw.System(tw.medium(win=np.linspace(0, 1, 40)), tw.linear(40, 2)),
        tw.System(MEDIUM, tw.reward_penalty(2, 0.1, 0.01)),
    ],
}
