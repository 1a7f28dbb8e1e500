"""The record of the Collective tab."""

import numpy as np

import tsetlin_widgets as tw
from tsetlin_widgets.games import graphs
from tsetlin_widgets.games import network_rules as rules

from .record import AWKWARD, Number, Record, fraction, whole

CROWD = whole(2, 3, 4, 13, stops=(2, 3, 4, 5, 7, 10, 15), reach=0.3)
NOISES = (0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.5)
GAMES = {"goore": "Goore game", "distribution": "Distribution game", "network": "Network"}
SHAPES = {"ring": "Ring", "torus": "Torus", "small_world": "Small world"}
RULES = {"Ring": "Wolfram's rule", "Torus": "Conway's Life"}
PATTERNS = {"Ring": "One live cell", "Torus": "A glider"}
AGREEING, RANDOM = "Agreeing with neighbours", "At random"
SETTINGS = {
    "Voters": "voters",
    "Peak": "peak",
    "Width": "width",
    "One outcome for all": "common",
    "Players": "workers",
    "Strategies": "strategies",
    "Value of the first": "first_value",
    "Value of the others": "other_value",
    "Common fund": "fund",
    "Nodes": "nodes",
    "Side": "side",
    "Reward of agreeing": "agreement",
    "Rule": "cellular",
    "Rule number": "wolfram",
    "Noise": "noise",
    "Start": "seeded",
}


class Collective(Record):
    def load(self, system, tab):
        super().load(system, tab)
        self.curve = tab.curve
        self.values |= {label: getattr(tab, name) for label, name in SETTINGS.items()}
        self.values |= {"Game": GAMES[tab.played], "Shape": SHAPES[tab.shape]}

    @property
    def is_cellular(self):
        return self.values["Rule"] and self.values["Shape"] in RULES

    def controls(self):
        own = {
            "Goore game": self.voting_controls,
            "Distribution game": self.sharing_controls,
            "Network": self.network_controls,
        }[self.values["Game"]]()
        return super().controls() | self.player_controls() | {"Game": [*GAMES.values()], **own}

    def voting_controls(self):
        width = Number(AWKWARD[:8], "0", lambda position: (position + 2) / 100)
        bell = {} if self.curve else {"Peak": fraction(), "Width": width}
        return {"Voters": CROWD, **bell, "One outcome for all": None}

    def sharing_controls(self):
        values = dict.fromkeys(("Value of the first", "Value of the others"), fraction(-1))
        return {
            "Players": CROWD,
            "Strategies": whole(2, 3, reach=0.3),
            **values,
            "Common fund": None,
        }

    def network_controls(self):
        shape = self.values["Shape"]
        own = {"Shape": [*SHAPES.values()]}
        own |= (
            {"Side": whole(3, 4, stops=(3, 4, 6, 8, 12), reach=0.3)}
            if shape == "Torus"
            else {"Nodes": whole(5, 6, 13, stops=(6, 8, 12, 20, 30), reach=0.25)}
        )
        own |= {"Rule": [AGREEING, RULES[shape]]} if shape in RULES else {}
        if not self.is_cellular:
            return own | {"Reward of agreeing": fraction()}
        own |= {"Rule number": whole(0, 90, 110)} if shape == "Ring" else {}
        noise = Number(AWKWARD, "1.5", NOISES.__getitem__)
        return own | {"Noise": noise, "Start": [RANDOM, PATTERNS[shape]]}

    @property
    def most_runs(self):
        return 20_000 // len(self.system().players)

    def enter(self, name, value):
        if name == "Runs" and value > self.most_runs:
            return
        super().enter(name, value not in (AGREEING, RANDOM) if name in ("Rule", "Start") else value)

    def shown(self, name):
        value, shape = self.values[name], self.values["Shape"]
        if name == "Runs":
            return min(value, self.most_runs)
        if name == "Rule":
            return RULES[shape] if value else AGREEING
        if name == "Start":
            return PATTERNS[shape] if value else RANDOM
        return value

    def payoff(self):
        """The page may still show the W of a smaller crowd, which no number then matches."""
        try:
            return self.system().payoff(None)
        except tw.NoExactResult:
            return np.nan

    def is_small(self):
        return len(self.system().players) < 7 and super().is_small()

    def system(self):
        values, start = self.values, None
        if values["Game"] == "Goore game":
            game = self.goore()
        elif values["Game"] == "Distribution game":
            others = [values["Value of the others"]] * (values["Strategies"] - 1)
            worth = [values["Value of the first"], *others]
            game = tw.distribution_game(worth, values["Players"], values["Common fund"])
        else:
            game, start = self.network()
        return tw.System(game, *[self.player(game.actions[0])] * game.players, start=start)

    def goore(self):
        voters, peak, width = (self.values[name] for name in ("Voters", "Peak", "Width"))
        shares = np.linspace(0, 1, voters + 1)
        win = 0.2 + 0.75 * np.exp(-((shares - peak) ** 2) / (2 * width**2))
        if self.curve:
            win = np.interp(shares, np.linspace(0, 1, len(self.curve)), self.curve)
        return tw.goore(win, common=self.values["One outcome for all"])

    def network(self):
        values, shape = self.values, self.values["Shape"]
        if shape == "Torus":
            graph = graphs.torus(values["Side"], values["Side"], self.is_cellular)
        else:
            graph = (graphs.ring if shape == "Ring" else graphs.small_world)(values["Nodes"])
        if not self.is_cellular:
            return tw.network_game(graph, win=rules.agreeing(values["Reward of agreeing"])), None
        rule, pattern = rules.life(values["Noise"]), rules.GLIDER
        if shape == "Ring":
            rule, pattern = rules.elementary(values["Rule number"], values["Noise"]), ["#"]
        start = rules.pattern(graph, pattern) if values["Start"] else None
        return tw.network_game(graph, win=rule), start
