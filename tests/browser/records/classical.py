"""The records of the tabs of one automaton and of matrices."""

import numpy as np

import tsetlin_widgets as tw

from .record import AWKWARD, SUBSCRIPTS, UNITS, Number, Record, fraction, player_names, whole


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
            firsts = (self.values[own] for own in player_names(""))
            self.values |= dict(zip(player_names("player 2"), firsts, strict=True))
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
