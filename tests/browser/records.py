"""The random walk's own record of what was entered on each tab, and of the system that it makes.

Nothing here asks the page, or the code behind its controls.
"""

import math
from typing import NamedTuple

import numpy as np

import tsetlin_widgets as tw

CLASSICAL = {
    "Linear tactics L": tw.linear,
    "Tsetlin–Krylov B": tw.tsetlin_krylov,
    "Krinsky D": tw.krinsky,
    "Krylov K": tw.krylov,
}
SCHEMES = {"Reward–inaction": tw.reward_inaction, "Reward–penalty": tw.reward_penalty}
UNITS = {"payoffs": (1, 0), "win probabilities": (0.5, 0.5), "loss probabilities": (-0.5, 0.5)}
AWKWARD = [
    "0.125",
    "1/3",
    "0.004",
    "0,375",
    "2/3",
    "0.9",
    "12.5%",
    "0.001",
    "1",
    "0",
    "0.57",
    "1e-5",
]
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Number(NamedTuple):
    """A field: texts that it takes, one that it refuses, and the number at a handle's position.

    A drag stays within the first `reach` of the track, where exact results are quick.
    """

    texts: list
    refused: str
    at: object = None
    reach: float = 1


def fraction(low=0):
    negative = ["-0.25", "-1/3", "-0.004"] * (low < 0)
    return Number(AWKWARD + negative, "1.5", lambda position: (position + 100 * low) / 100)


def whole(*numbers, stops=None, reach=1):
    return Number(list(map(str, numbers)), "1.5", stops.__getitem__ if stops else int, reach)


RATE = Number(AWKWARD[:7], "-1", (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5).__getitem__)
SPEEDS = (1, 2, 5, 10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 10**6, 10**9)


class Record:
    """`values` holds each control's value by its name, also while the control is not on show."""

    def __init__(self, example):
        tab, system = example.tab, example.system
        self.values = {"Seed": tab.seed, "Runs": tab.runs, "Horizon": tab.horizon}
        self.values["Plays per second"] = tab.speed
        self.load(system, tab)

    def load(self, system, tab):
        self.load_player(system.players[0])

    def controls(self):
        """Those on show: a Number, a menu's options, or None for a tick box."""
        return {
            "Seed": Number(["0", "15", "4294967295"], "1.5"),
            "Runs": whole(1, 2, 7, reach=0.3),
            "Horizon": whole(999, 1_234, stops=(1_000, 10_000, 100_000, 10**6), reach=0.45),
            "Plays per second": whole(3, 777, stops=SPEEDS),
        }

    def enter(self, name, value):
        self.values[name] = value

    def shown(self, name):
        return self.values[name]

    def touch(self, name):
        """A person has put the cursor in a field."""

    def payoff(self):
        """The first number on the page."""
        system = self.system()
        return system.payoff(None if system.game.exchangeable else 0)

    def is_small(self):
        """Whether the page must have an exact result."""
        states = [getattr(player, "states", math.inf) for player in self.system().players]
        return max(states) < math.inf and math.prod(states) <= 500

    def load_player(self, player, whose=""):
        depth, rate = _names(whose)[1:]
        self.values |= {_names(whose)[0]: player.name, depth: player.depth or 5}
        self.values[rate] = getattr(player, "rate", 0.02)

    def player_controls(self, whose=""):
        kind, depth, rate = _names(whose)
        own = (
            {depth: whole(1, 2, 3, 6, reach=0.14)}
            if self.values[kind] in CLASSICAL
            else {rate: RATE}
        )
        return {kind: [*CLASSICAL, *SCHEMES], **own}

    def player(self, actions, whose=""):
        kind, depth, rate = (self.values[name] for name in _names(whose))
        return (
            CLASSICAL[kind](actions, depth) if kind in CLASSICAL else SCHEMES[kind](actions, rate)
        )


def _names(whose):
    plain = ("Kind", "Memory depth n", "Learning rate")
    return [f"{own} of {whose}" for own in ("Kind", "Depth", "Rate")] if whose else plain


class OneAutomaton(Record):
    def load(self, system, tab):
        super().load(system, tab)
        win = [*system.game.win, *[0.5, 0.4, 0.3, 0.2][len(system.game.win) - 2 :]]
        self.values |= {
            "Actions": system.game.actions[0],
            **dict(zip(self.names(6), win, strict=True)),
        }
        self.values["Compare with the other kinds"] = tab.compare

    def names(self, count):
        return [f"Win probability p{action + 1}".translate(SUBSCRIPTS) for action in range(count)]

    def controls(self):
        chances = dict.fromkeys(self.names(self.values["Actions"]), fraction())
        own = {"Actions": whole(2, 3, 6), "Compare with the other kinds": None, **chances}
        return super().controls() | self.player_controls() | own

    def system(self):
        win = [self.values[name] for name in self.names(self.values["Actions"])]
        return tw.System(tw.medium(win=win), self.player(len(win)))


class Matrix(Record):
    """Cells are kept as payoffs, and the slider under them goes by the name of the one chosen."""

    sides, tables = ("Rows", "Columns"), 1

    def load(self, system, tab):
        super().load(system, tab)
        self.fill(system.game.payoff)
        self.start, self.chosen = system.start, (0, 0, 0)
        self.values["Cells are"] = next(name for name in UNITS if name.startswith(tab.cells))

    def fill(self, payoffs):
        payoffs = np.array(payoffs, ndmin=3)
        self.payoffs = np.zeros((self.tables, 5, 5))
        self.payoffs[:, : payoffs.shape[1], : payoffs.shape[2]] = payoffs
        self.values |= dict(zip(self.sides, payoffs.shape[1:], strict=True))

    @property
    def matrices(self):
        return self.payoffs[:, : self.values[self.sides[0]], : self.values[self.sides[1]]]

    def places(self):
        named = {}
        for table, row, column in np.ndindex(self.matrices.shape):
            start = f"Player {table + 1}, row" if self.tables > 1 else "Row"
            named[f"{start} {row + 1}, column {column + 1}"] = table, row, column
        return named

    def slider(self):
        self.chosen = table, row, column = tuple(
            np.minimum(self.chosen, np.subtract(self.matrices.shape, 1))
        )
        names = dict(
            zip(UNITS, ["Payoff a", "Win probability p", "Loss probability q"], strict=True)
        )
        index = f"{row + 1}{column + 1}".translate(SUBSCRIPTS)
        return names[self.values["Cells are"]] + index + f", player {table + 1}" * (self.tables > 1)

    def controls(self):
        cell = fraction(-1 if self.values["Cells are"] == "payoffs" else 0)
        own = {
            **dict.fromkeys(self.sides, whole(2, 3, 4)),
            "Cells are": list(UNITS),
            self.slider(): cell,
        }
        cells = dict.fromkeys(self.places(), cell._replace(at=None))
        return super().controls() | self.player_controls() | own | cells

    def place(self, name):
        return self.chosen if name == self.slider() else self.places().get(name)

    def touch(self, name):
        self.chosen = self.place(name) or self.chosen

    def enter(self, name, value):
        slope, offset = UNITS[self.values["Cells are"]]
        if place := self.place(name):
            self.payoffs[place] = (value - offset) / slope
        else:
            super().enter(name, value)

    def shown(self, name):
        slope, offset = UNITS[self.values["Cells are"]]
        place = self.place(name)
        return slope * self.payoffs[place] + offset if place else super().shown(name)

    def first_play(self, game):
        return self.start and np.minimum(self.start, np.subtract(game.actions, 1))


class ChangingMedium(Matrix):
    sides = ("Regimes", "Actions")

    def load(self, system, tab):
        super().load(system, tab)
        self.values["Switching rate δ"] = tab.switch

    def controls(self):
        rates = [float(f"{m}e{e}") for e in range(-5, 0) for m in (1, 1.5, 2, 3.2, 5, 7)]
        return super().controls() | {"Switching rate δ": Number(AWKWARD, "2", rates.__getitem__)}

    def system(self):
        game = tw.switching_medium(payoff=self.matrices[0], switch=self.values["Switching rate δ"])
        return tw.System(game, self.player(game.actions[0]))


class ZeroSum(Matrix):
    def load(self, system, tab):
        super().load(system, tab)
        self.values["Player 2 is the same"] = tab.linked
        if not tab.linked:
            self.load_player(system.players[1], "player 2")

    def enter(self, name, value):
        if name == "Player 2 is the same" and "Kind of player 2" not in self.values:
            firsts = (self.values[own] for own in _names(""))
            self.values |= dict(zip(_names("player 2"), firsts, strict=True))
        super().enter(name, value)

    def controls(self):
        second = {} if self.values["Player 2 is the same"] else self.player_controls("player 2")
        return super().controls() | {"Player 2 is the same": None} | second

    def paste(self, payoffs):
        self.fill(payoffs)
        self.start = None

    def game(self):
        return tw.zero_sum(payoff=self.matrices[0])

    def system(self):
        game, whose = self.game(), "" if self.values["Player 2 is the same"] else "player 2"
        players = self.player(game.actions[0]), self.player(game.actions[1], whose)
        return tw.System(game, *players, start=self.first_play(game))


class AnyGame(ZeroSum):
    tables = 2

    def load(self, system, tab):
        super().load(system, tab)
        self.values["Noise"] = 0

    def controls(self):
        return super().controls() | {"Noise": fraction()}

    def paste(self, payoffs):
        super().paste(payoffs)
        self.values["Noise"] = 0

    def game(self):
        return tw.game(payoff=(self.matrices * (1 - 2 * self.values["Noise"])).round(15))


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


RECORDS = {
    "One automaton": OneAutomaton,
    "Zero-sum game": ZeroSum,
    "Any game": AnyGame,
    "Changing medium": ChangingMedium,
    "Collective": Collective,
}
