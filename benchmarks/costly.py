"""The first response to every control, with each explorer at its most costly settings."""

from statistics import mean, median

from .controls import controls_of, side_by_side
from .measure import heading, ms, row, times
from .pages import timed

# These sliders go to their ends, and the kind to K, whose chain is the most densely linked.
ENDS = {
    "One automaton": ["Actions", "Memory depth n", "Runs", "Horizon"],
    "Zero-sum game": ["Rows", "Columns", "Memory depth n", "Runs", "Horizon"],
    "Any game": ["Rows", "Noise", "Memory depth n", "Runs", "Horizon"],
    "Changing medium": ["Regimes", "Actions", "Memory depth n", "Runs", "Horizon"],
    "Collective": ["Voters", "Memory depth n"],
}


def first_response(visitor, control):
    """The mean of a move away and the move back, each made when the page is still."""
    seconds = []
    for act in control.inputs(2):
        visitor.settle()
        seconds += (timed(visitor, act, quiet=0, wait=1_500) or [])[:1]
    return mean(seconds or [0])


def report():
    columns = ("Tab", "Median, ms", "Slowest control", "ms", "interact, ms", "Ratio")
    heading("First response at the most costly settings", *columns)
    with side_by_side() as (visitor, baseline):
        for title, sliders in ENDS.items():
            visitor.tab(title)
            visitor.choose("Kind", "Krylov K")
            for slider in sliders:
                visitor.slider(slider).press("End")
                visitor.page.wait_for_timeout(300)
            visitor.play_to_end()
            firsts, peer = {}, []
            for control in controls_of(visitor):
                if control.name not in ("Example", "Start"):
                    firsts[control.name] = first_response(visitor, control)
                    visitor.settle()
                    peer.append(baseline.move())
            name = max(firsts, key=firsts.get)
            ratio = times(median(peer) / firsts[name])
            row(title, ms(median(firsts.values())), name, ms(firsts[name]), ms(median(peer)), ratio)
