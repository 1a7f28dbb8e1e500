"""The record of the Race tab."""

import re

import numpy as np

import tsetlin_widgets as tw

from .record import CLASSICAL, SUBSCRIPTS, Number, Record, fraction, player_names, whole

BANDITS = {"UCB1": tw.ucb, "Thompson sampling": tw.thompson}
SWITCH = Number(
    ["0.02", "1/8", "1"], "2", (0, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03).__getitem__, 0.7
)
RESERVES = [tw.linear(2, 3), tw.ucb(2), tw.thompson(2), tw.pursuit(2, 0.02)]


def win(action):
    return f"Win probability p{action + 1}".translate(SUBSCRIPTS)


class Race(Record):
    def load(self, contest, tab):
        game, learners = contest.game, contest.learners
        chances = np.atleast_2d(game.win)[0].tolist()
        chances += [round(0.6 - 0.05 * action, 2) for action in range(len(chances), 10)]
        self.values |= {win(action): chance for action, chance in enumerate(chances)}
        self.values |= {"Actions": game.actions[0], "Learners": len(learners)}
        self.values |= {"Switching rate δ": tab.switch, "Settled at": tab.level}
        for index, learner in enumerate([*learners, *RESERVES[len(learners) :]]):
            self.load_player(learner, f"learner {index + 1}")
            self.values[f"Rate of learner {index + 1}"] = learner.spec.arguments.get("rate", 0.02)

    def controls(self):
        own = {
            "Runs": whole(1, 2, 7, stops=(10, 20, 50, 100), reach=0.3),
            "Horizon": whole(999, 1_234, stops=(100, 1_000, 10_000), reach=0.45),
            "Actions": Number(["2", "3", "5"], "11"),
            "Learners": Number(["1", "2", "4"], "7"),
            "Switching rate δ": SWITCH,
            "Settled at": Number(["0.9", "2/3", "1"], "2", (0.8, 0.9, 0.95, 0.98).__getitem__, 0.5),
        }
        own |= {win(action): fraction() for action in range(self.values["Actions"])}
        for whose in self._learners():
            kind, players = player_names(whose)[0], self.player_controls(whose)
            own[kind] = [*players[kind], *BANDITS]
            if self.values[kind] in (*players[kind], "Pursuit"):
                own = players | own
        return super().controls() | own

    def _learners(self):
        return [f"learner {index + 1}" for index in range(self.values["Learners"])]

    def system(self):
        """The first finite learner in the medium, or else one that guesses."""
        actions, switch = self.values["Actions"], self.values["Switching rate δ"]
        chances = [self.values[win(action)] for action in range(actions)]
        regimes = [chances[-by:] + chances[:-by] for by in range(actions)]
        game = tw.switching_medium(win=regimes, switch=switch) if switch else tw.medium(win=chances)
        for whose in self._learners():
            if self.values[player_names(whose)[0]] in CLASSICAL:
                return tw.System(game, self.player(actions, whose))
        anywhere = np.full((actions, actions), 1 / actions)
        return tw.System(
            game, tw.automaton(action_of=range(actions), on_win=anywhere, on_loss=anywhere)
        )

    def payoff(self):
        """The first number on the page is a regret, which here follows from the mean payoff."""
        system, plays = self.system(), int(re.sub(r"\D", "", self.note) or 1)
        return plays * (system.game.payoff.max() - system.horizon(plays).mean[0]) / 2
