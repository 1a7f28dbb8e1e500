"""The record of the Tsetlin machine tab. Each of its steps has an s, a depth and a boost."""

import itertools
from collections import Counter

import tsetlin_widgets as tw

from .record import Number, Record, fraction, whole

LITERAL, CLAUSE, MACHINE = STEPS = ["1. One literal", "2. One clause", "3. The machine"]
DEPTH, S, BOOST = "Memory depth n", "Specificity s", "Boost"
CHANCES = ("P(Y)", "P(L | Y)", "P(¬L | ¬Y)")
SPECIFICITY = Number(
    ["1", "3.9", "7/3", "2,5"], "0.5", (1, 1.2, 1.5, 2, 2.5, 3, 3.5).__getitem__, 0.3
)
NOISE = Number(["0", "0.125", "1/3", "5%"], "0.7", lambda position: position / 100)


class Machine(Record):
    def load(self, system, tab):
        names = ("literal", "clause", "machine")
        self.values |= {"Show": STEPS[names.index(tab.step)], "Inputs": tab.inputs}
        for step, name in zip(STEPS, names, strict=True):
            for label, own in ((DEPTH, "depth"), (S, "s"), (BOOST, "boost")):
                self.values[step, label] = getattr(tab, f"{name}_{own}")
        chances = tab.p_y, tab.p_l_given_y, tab.p_not_l_given_not_y
        self.values |= dict(zip(CHANCES, chances, strict=True))
        self.values |= {
            (CLAUSE, "Label noise"): tab.clause_noise,
            (MACHINE, "Label noise"): tab.noise,
        }
        self.values |= {"Clauses per class": tab.clauses, "Threshold T": tab.threshold}
        for place, label in enumerate(tab.truth):
            self.values[f"{place:03b}"[::-1]] = bool(label)
        self.is_noisy_xor, self.table = tab.noisy_xor, list(zip(tab.table, tab.labels, strict=True))

    def _key(self, name):
        if name.startswith("Label of"):
            return "".join(name.split()[2:]).ljust(3, "0")
        return (self.values["Show"], name) if name in (DEPTH, S, BOOST, "Label noise") else name

    def enter(self, name, value):
        self.values[self._key(name)] = value

    def shown(self, name):
        return self.values[self._key(name)]

    def _rows(self):
        rows = itertools.product((0, 1), repeat=self.values["Inputs"])
        return {f"Label of {' '.join(map(str, row))}": row for row in rows}

    def controls(self):
        own = {
            LITERAL: {DEPTH: whole(1, 4, 17), **dict.fromkeys(CHANCES, fraction())},
            CLAUSE: {DEPTH: whole(1, 2, 3, 5), "Inputs": whole(1, 2, 3), "Label noise": NOISE}
            | dict.fromkeys(self._rows()),
            MACHINE: {
                DEPTH: whole(1, 6, 128, stops=(1, 2, 3, 4, 5, 7), reach=0.3),
                "Clauses per class": whole(2, 6, 22, stops=range(2, 21, 2)),
                "Threshold T": whole(1, 3, 50),
                **({"Label noise": NOISE} if self.is_noisy_xor else {}),
            },
        }[self.values["Show"]]
        return super().controls() | {"Show": STEPS, S: SPECIFICITY, BOOST: None} | own

    def payoff(self):
        step, depth = self.values["Show"], self.shown(DEPTH)
        learning = {"depth": depth, "s": self.shown(S), "boost": self.shown(BOOST)}
        if step == LITERAL:
            y, hit, rejection = map(self.shown, CHANCES)
            weights = [y * hit, y * (1 - hit), (1 - y) * rejection, (1 - y) * (1 - rejection)]
            clause = tw.Clause(
                [[1], [0], [0], [1]], [1, 1, 0, 0], weights, negations=False, **learning
            )
            return clause.occupancy()[0, depth:].sum()
        if step == CLAUSE:
            noise = self.shown("Label noise")
            examples = [
                (row, label, 1 - noise if label == self.shown(name) else noise)
                for name, row in self._rows().items()
                for label in (0, 1)
            ]
            return tw.Clause(*zip(*examples, strict=True), **learning).accuracy()
        best = {row: count for (row, _), count in reversed(Counter(self.table).most_common())}
        return 1 if self.is_noisy_xor else sum(best.values()) / len(self.table)

    def is_small(self):
        states = (2 * self.shown(DEPTH)) ** (2 * self.values["Inputs"])
        return self.values["Show"] != CLAUSE or states <= 4_096
