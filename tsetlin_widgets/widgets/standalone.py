"""An explorer as one HTML file that needs no kernel: a scene for each depth and moment.

The scenes of one depth are packed together, so that the page unpacks only the depth on show.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from html import escape
from typing import Any

import numpy as np

from ..numerics.work import Work
from . import page
from .controls import element
from .experiment import Experiment
from .history import example_of
from .playback import Moment
from .room import Room
from .scene import Painter

MAX_PAGE_BYTES = 2_900_000
_DEPTHS, _MOMENTS = 20, 24
# The replay goes on beyond the present play for as many moves of one automaton.
_AFFORDABLE_MOVES = 20_000_000
# Every picture is drawn once, for a laptop, and scaled to the reader's screen.
_ROOM = Room()


def standalone_page(experiment: Experiment, link_to: Callable[[Experiment], str]) -> Work[bytes]:
    """Yields how far it is."""
    tab, now = experiment.tab, experiment.playback.moment
    link = ""
    with suppress(ValueError):
        link = link_to(experiment)
    last = max(now.plays, min(tab.horizon, _AFFORDABLE_MOVES // tab.cost(experiment.system)), 1)
    moments = sorted({now.plays, *np.geomspace(1, last, _MOMENTS).round().astype(int).tolist()})
    depths = _depths(tab.depth)
    own, painter = Experiment(tab, now._replace(plays=0, playing=False)), Painter()
    own.playback.by_hand = dict(now.by_hand)
    films: dict[int, str] = {}
    room = MAX_PAGE_BYTES - len(page.STYLE) - len(link) - 20_000
    for done, depth in enumerate(depths):
        if done:
            try:
                own.adopt(tab.at_depth(depth))
            except ValueError:
                continue
            own.go_to(Moment(0, False))
        # The present depth has the whole replay. The others share the rest of the room.
        share = room // (len(depths) - done if done else 2)
        scenes = yield from _scenes(own, painter, moments, f"{done} of {len(depths)} depths")
        film = _packed(scenes, moments.index(now.plays), share)
        if len(film) <= room:
            films[depth], room = film, room - len(film)
    if depths[0] not in films:
        raise ValueError("These pictures are too large for one page. Use fewer runs or players.")
    return _document(tab.title, link, films, tab.depth, moments, now.plays).encode()


def _depths(present: int | None) -> list[int]:
    """The present one first, then the others by their distance from it."""
    if present is None:
        return [0]
    last = max(present, 12 if present <= 8 else _DEPTHS)
    spread = np.arange(1, last + 1) if last <= _DEPTHS else np.geomspace(1, last, _DEPTHS).round()
    return sorted({present, *map(int, spread)}, key=lambda depth: abs(depth - present))


def _scenes(
    experiment: Experiment, painter: Painter, moments: list[int], progress: str
) -> Work[list]:
    scenes = []
    for plays in moments:
        experiment.playback.reached = plays
        while True:
            experiment.work()
            results = experiment.results()
            if not results.behind and not results.analysis.pending:
                claim = getattr(example_of(experiment.tab), "claim", "")
                scene = painter.scene(experiment, _ROOM, claim)
                if not results.analysis.pending:
                    break
            yield progress
        scenes.append(scene._replace(parts={**scene.parts, "offers": ""}))
        yield progress
    return scenes


def _packed(scenes: list, present: int, room: int) -> str:
    """Each scene as its difference from the one before. If they are too large, fewer are kept."""
    for every in (1, 2, 4, 8, len(scenes)):
        kept = sorted({present, *range(len(scenes) - 1, -1, -every)})
        earlier = [None, *(scenes[at] for at in kept)]
        film = [(at, scenes[at].since(shown)) for at, shown in zip(kept, earlier, strict=False)]
        packed = b64encode(gzip.compress(json.dumps(film).encode(), 6, mtime=0)).decode()
        if len(packed) <= room:
            break
    return packed


def _document(
    title: str, link: str, films: dict[int, str], depth: int | None, moments: list[int], plays: int
) -> str:
    depths = sorted(films)
    data = {"depths": depths, "films": [films[own] for own in depths], "moments": moments}
    controls = [
        _slider("Memory depth n", "depth", depths, depth) if depth else "",
        _slider("Plays", "moment", moments, plays),
        element("button", "Replay", type="button", class_="tw-primary", id="replay"),
        element("a", "Open the live view", href=link) if link else "",
    ]
    style = page.STYLE + page.source("standalone.css")
    heading = escape(f"Tsetlin automata: {title}")
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{heading}</title><style>{style}</style>"
        f'<body><div class="tw-root tw-standalone"><div class="tw-explorer"><h1>{heading}</h1>'
        f'<div class="tw-row">{"".join(controls)}</div><div class="tw-stage"></div></div></div>'
        f'<script type="application/json" id="films">{json.dumps(data)}</script>'
        f'<script type="module">{page.source("paint.js", "standalone.js")}</script></html>\n'
    )


def _slider(label: str, name: str, stops: list[int], value: Any) -> str:
    ends = {"min": 0, "max": len(stops) - 1, "value": stops.index(value)}
    if stops == list(range(1, len(stops) + 1)):
        ends = {"min": 1, "max": len(stops), "value": value}
    handle = element("input", None, type="range", id=name, aria_label=label, **ends)
    shown = element("span", label) + element("output", id=f"{name}-shown")
    return element("div", shown + handle, class_="tw-slider")
