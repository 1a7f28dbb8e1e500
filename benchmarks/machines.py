"""Fitting a Tsetlin machine against pyTsetlinMachine, which is C and comes with the `peers` extra;
and the three steps of its tab against the `interact` baseline.
"""

from functools import partial
from statistics import median

import numpy as np

import tsetlin_widgets as tw

from .controls import controls_of, frame_rate, side_by_side
from .measure import heading, interleaved, ms, row, times
from .pages import timed

STATE_BITS, S = 8, 3.9
# Inputs, clauses a class, threshold, epochs.
PROBLEMS = {
    "Noisy XOR": (12, 10, 15, 200),
    "Ten times the inputs and clauses": (120, 100, 15, 20),
}
EXAMPLES = ("Eight states, as by hand", "A clause learns AND", "A machine learns XOR", "Noisy XOR")


def compare(name, inputs, clauses, threshold, epochs):
    from pyTsetlinMachine.tm import MultiClassTsetlinMachine

    X, y = (own.astype(np.uint32) for own in tw.noisy_xor(5_000, inputs, 0.4, seed=1))
    clean, truth = (own.astype(np.uint32) for own in tw.noisy_xor(5_000, inputs, 0, seed=2))
    fitted = {}

    def own():
        machine = tw.TsetlinMachine(clauses, threshold, S, 2 ** (STATE_BITS - 1), epochs, seed=1)
        fitted["own"] = machine.fit(X, y)

    def peer(indexed):
        fitted[indexed] = MultiClassTsetlinMachine(clauses, threshold, S, 0, STATE_BITS, indexed)
        fitted[indexed].fit(X, y, epochs=epochs)

    # The peer has two ways of evaluating clauses, and gets the faster.
    ours, *theirs = interleaved(own, partial(peer, False), partial(peer, True), rounds=3)
    indexed = theirs[1] < theirs[0]
    scores = (f"{np.mean(fitted[key].predict(clean) == truth):.3f}" for key in ("own", indexed))
    row(name, ms(ours), ms(min(theirs)), times(min(theirs) / ours), *scores)


def time_the_tab():
    columns = ("First change, ms", "Last, ms", "interact, ms", "Ratio, first", "Ratio, last")
    heading("The Tsetlin machine tab", "Example", *columns, "Frames a second")
    with side_by_side() as (visitor, baseline):
        visitor.tab("Tsetlin machine")
        for name in EXAMPLES:
            visitor.choose("Example", name)
            rate = frame_rate(visitor)
            visitor.play_to_end()
            (slider,) = (own for own in controls_of(visitor) if own.name == "Specificity s")
            moves = [
                (*timed(visitor, act, quiet=200, wait=1_500), baseline.move())
                for act in slider.inputs(4)
            ]
            first, last, theirs = map(median, zip(*moves, strict=True))
            ratios = times(theirs / first), times(theirs / last)
            row(name, ms(first), ms(last), ms(theirs), *ratios, rate)


def report():
    columns = ("ms", "pyTsetlinMachine, ms", "Ratio", "Accuracy", "pyTsetlinMachine's accuracy")
    heading("Fitting a Tsetlin machine", "Problem", *columns)
    for name, problem in PROBLEMS.items():
        compare(name, *problem)
    time_the_tab()
