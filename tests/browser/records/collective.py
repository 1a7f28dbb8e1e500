"""The record of the Collective tab."""

import numpy as np

import tsetlin_widgets as tw

from .record import AWKWARD, Number, Record, fraction, whole


class Collective(Record):
    def load(self, system, tab):
        super().load(system, tab)
        self.values |= {"Voters": tab.voters, "Peak": tab.peak, "Width": tab.width}

    def controls(self):
        voters = whole(2, 3, 4, 13, stops=(2, 3, 4, 5, 7, 10, 15), reach=0.3)
        width = Number(AWKWARD[:8], "0", lambda position: (position + 2) / 100)
        own = {"Voters": voters, "Peak": fraction(), "Width": width}
        return super().controls() | self.player_controls() | own

    def system(self):
        voters, peak, width = (self.values[name] for name in ("Voters", "Peak", "Width"))
        win = 0.2 + 0.75 * np.exp(-((np.linspace(0, 1, voters + 1) - peak) ** 2) / (2 * width**2))
        return tw.System(tw.goore(win), *[self.player(2)] * voters)
