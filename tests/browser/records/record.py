"""What all records share: the simulation's controls and a player's."""

import math
from typing import NamedTuple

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

    # What the page says under its first number.
    note = ""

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
        depth, rate = player_names(whose)[1:]
        self.values |= {player_names(whose)[0]: player.name, depth: player.depth or 5}
        self.values[rate] = getattr(player, "rate", 0.02)

    def player_controls(self, whose=""):
        kind, depth, rate = player_names(whose)
        own = (
            {depth: whole(1, 2, 3, 6, reach=0.14)}
            if self.values[kind] in CLASSICAL
            else {rate: RATE}
        )
        return {kind: [*CLASSICAL, *SCHEMES], **own}

    def player(self, actions, whose=""):
        kind, depth, rate = (self.values[name] for name in player_names(whose))
        return (
            CLASSICAL[kind](actions, depth) if kind in CLASSICAL else SCHEMES[kind](actions, rate)
        )


def player_names(whose):
    plain = ("Kind", "Memory depth n", "Learning rate")
    return [f"{own} of {whose}" for own in ("Kind", "Depth", "Rate")] if whose else plain
