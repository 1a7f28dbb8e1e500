"""What a state graph writes above each action's band."""

from typing import NamedTuple

import numpy as np

from ..checks import Floats
from ..games import Game
from .lettering import SMALL, Font, one_line
from .style import decimal, percent

_USUAL = 0.96
# Which form of `_forms` to try at which size, in order of preference.
_TRIES = ((0, _USUAL), (1, _USUAL), (2, _USUAL), (2, SMALL), (3, SMALL), (4, _USUAL), (4, SMALL))


class Headings(NamedTuple):
    """If the `texts` only number the actions, `notes` spell out their names."""

    texts: list[str]
    scale: float
    notes: list[str]
    # For a picture that has no room for the notes.
    cut_names: list[str]


def headings_of(
    actions: int, game: Game | None, player: int, shares: Floats | None, room: float, font: Font
) -> Headings:
    """All take the same form: the fullest that fits every one in `room` ems."""
    numbers = [f"Action {action + 1}" for action in range(actions)]
    names = list(map(one_line, game.labels[player])) if game and game.labels else numbers
    whole, notes = names, []
    if names is not numbers and SMALL * max(map(font.width, names)) > room:
        notes = [f"{number}: {name}" for number, name in zip(numbers, names, strict=True)]
        names = numbers
    forms = [_forms(name, action, game, shares) for action, name in enumerate(names)]
    for form, scale in _TRIES:
        texts = [own[form] for own in forms]
        if scale * max(map(font.width, texts)) <= room:
            break
    return Headings(texts, scale, notes, [font.cut(name, room / SMALL) for name in whole])


def _forms(name: str, action: int, game: Game | None, shares: Floats | None) -> list[str]:
    chance = [f"p = {decimal(game.outcomes[0, action, 1])}"] if game and game.is_medium else []
    played = []
    if shares is not None:
        whole = 1 - 1e-9 * (np.count_nonzero(shares) > 1)
        played = [percent(min(shares[action], whole))]
    forms = [
        [*(f"wins with {p}" for p in chance), *(f"played {s} of the time" for s in played)],
        [*chance, *(f"played {s}" for s in played)],
        [*chance, *played],
        played,
        [],
    ]
    return [" · ".join([name, *parts]) for parts in forms]
