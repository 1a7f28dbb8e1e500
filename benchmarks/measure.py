"""Timing contenders in turn, and printing tables."""

import time
from statistics import median


def interleaved(*contenders, rounds=7, budget=6.0):
    """The median seconds of each. They take turns, after one call each that is not counted."""
    for contender in contenders:
        contender()
    times, began = [[] for _ in contenders], time.perf_counter()
    for done in range(rounds):
        if done >= 3 and time.perf_counter() - began > budget:
            break
        for contender, own in zip(contenders, times, strict=True):
            start = time.perf_counter()
            contender()
            own.append(time.perf_counter() - start)
    return [median(own) for own in times]


def digits(number):
    return (
        f"{number:,.0f}" if number >= 100 else f"{number:.3g}" if number >= 1 else f"{number:.2g}"
    )


def ms(seconds):
    return digits(1000 * seconds)


def times(ratio):
    return f"{digits(ratio)}×"


def heading(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
