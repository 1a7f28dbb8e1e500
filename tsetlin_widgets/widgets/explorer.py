"""The frame that all explorers share: controls on the left, results on the right, and a clock.

A control only replaces the setup. The work is done in `_frame`, when the page can take a frame.
"""

import math
import os
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any, ClassVar

import ipywidgets as widgets

from .. import links
from ..learners import Scheme
from ..numerics.work import LIVE
from ..plots import paper
from ..plots.board import Board, Panel, Rows
from ..plots.panels import Convergence, Probabilities, StateGraph, graph_height
from ..setups import WATCHING, Setup
from ..simulation import Run
from ..studies import Family
from ..studies.analysis import Analysis
from ..system import System
from . import exports, readings
from .controls import Controls, Edit
from .examples import Examples
from .lifetime import close_with_cell, under_voila
from .playback import Playback
from .scene import EM, Card, Painter, Words
from .stage import Frame, Stage
from .takeaway import Takeaway
from .transport import Transport
from .zoom import Zoom

# The pictures' size in ems. A wider page scales them up, to be read from the back of a room.
_NARROWEST, _WIDEST, _HEIGHT = 26, 80, 43.5
# Seconds a frame may spend on simulation, and on exact results: after a change, and later on.
_SIMULATING, _SOLVING_AT_FIRST, _SOLVING_LATER = 0.02, 0.025, 0.008


class Explorer(widgets.Box):
    """A live view of one system. `system`, `run` and `setup` hand its present state to code.

    A subclass gives its `own_controls`, `rows` of pictures, `cards` and `sentence`.
    """

    # Whose payoff the runs and the sentences follow; None for the mean of all players.
    player: ClassVar[int | None] = 0

    def __init__(self, setup: Setup, plays: int | None = None, playing: bool = True) -> None:
        self.setup: Any = setup
        self._system, self.error = setup.system(), ""
        self.playback = Playback(setup.speed // 10 if plays is None else plays, playing)
        # The dashboard takes games that belong in another tab, and the link in the address.
        self.hand_over: Callable[[Setup], None] = _refuse_hand_over
        self.on_arrival: Callable[[str], None] | None = None
        self._analysis: Analysis | None = None
        self._dashboard_address, self._width = links.LOCAL_DASHBOARD, _WIDEST
        self._stale_run = self._stale_analysis = self._stale_pictures = True

        state = set(vars(self))
        controls = self.controls = Controls(self.edit)
        self.transport, self._painter = Transport(self), Painter()
        self._zoom, self._examples, self._takeaway = Zoom(self), Examples(self), Takeaway(self)
        sidebar = [
            *self._examples.widgets,
            *self.own_controls(),
            *self.transport.widgets,
            *self._takeaway.widgets,
        ]
        controls.sync(setup, fresh=True)
        self._main = controls.make(widgets.Box, "tw-main")
        self.stage = Stage(self._frame, self.receive)
        self._main.children = [self.stage, self._zoom.button]
        children = [controls.make(widgets.Box, "tw-sidebar", children=sidebar), self._main]
        self._view = vars(self).keys() - state
        super().__init__(children, _dom_classes=["tw-explorer"])
        close_with_cell(self)

    def own_controls(self) -> list[Any]:
        raise NotImplementedError

    def rows(self) -> Rows:
        raise NotImplementedError

    def cards(self) -> list[Card]:
        raise NotImplementedError

    def sentence(self) -> tuple[str, str]:
        """A verdict, and what the numbers mean."""
        return readings.against_chance(self.analysis, self.player)

    def _investigate(self, earlier: Analysis | None) -> Analysis:
        if family := self.setup.family:
            return Analysis(
                self.system, Family.of_function(family), self.setup.depth, LIVE, earlier
            )
        return Analysis.of(self.system, self.setup.vary, LIVE, earlier)

    def annotate(self, board: Board) -> str:
        """A last touch to the pictures, and a line about the latest play."""
        return self.transport.narration()

    @property
    def system(self) -> System:
        return self._system

    @property
    def run(self) -> Run[System]:
        """The runs on show, at the play that they have reached."""
        self._renew()
        self.playback.catch_up(self.playback.reached)
        if self.playback.run is None:
            raise ValueError(self.playback.refusal)
        return self.playback.run

    @property
    def analysis(self) -> Analysis:
        self._renew()
        assert self._analysis is not None
        return self._analysis

    def edit(self, change: Edit) -> None:
        """Replace the setup by `change(setup)`, or keep it and say what was wrong."""
        with self.reporting_errors():
            try:
                self._adopt(change(self.setup))
            finally:
                self.controls.sync(self.setup)

    def load(self, setup: Setup, plays: int, playing: bool) -> None:
        """Start afresh on other settings."""
        with self.reporting_errors():
            self._adopt(setup)
            self.go_to(plays)
            self.playback.playing, self.transport.paused_by_hand = playing, not playing
            self.controls.sync(setup, fresh=True)

    def go_to(self, plays: int) -> None:
        self.playback.reached, self._stale_run = plays, True

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """Show the outcome of a user's action in the next frame, bad input included."""
        self.error = ""
        self._takeaway.hide_link()
        try:
            yield
        except ValueError as error:
            self.error = str(error)
        self.stage.request_frame()

    def settle(self) -> None:
        """Finish all pending work now, as a page would over the next frames."""
        self._renew()
        self.playback.catch_up(self.playback.reached)
        self.analysis.deadline = math.inf
        self.analysis.work()
        self._stale_pictures = True
        self._draw()
        self.stage.request_frame()

    def link(self) -> str:
        """An address that opens this very view."""
        value = links.encode(links.View(self.setup, self.playback.reached, self.playback.playing))
        return links.share_link(value, self._dashboard_address, os.environ)

    def export(self, kind: str, width: str = "double") -> bytes:
        """The content of a "pdf", "svg", "png", "csv" or "py" file of what is on show.

        A figure's `width` is a "single" or a "double" column of a journal.
        """
        if kind not in (*paper.FORMATS, "csv", "py") or width not in paper.COLUMN_WIDTHS:
            raise ValueError(
                f"kind is {kind!r} and width {width!r}, but kind must be 'pdf', 'svg', 'png', "
                "'csv' or 'py', and width 'single' or 'double'."
            )
        self.settle()
        rows, analysis, run = self.rows(), self.analysis, self.playback.run
        if kind == "csv":
            return exports.data(rows, self.setup, analysis, run)
        if kind == "py":
            return exports.script(rows, self.setup, analysis, run, self.player)
        return paper.figure(rows, analysis, run, kind, width)

    def player_panel(self, seat: int) -> Panel:
        """An automaton's state graph, or a scheme's probabilities."""
        actions = self.system.game.actions[:2]
        # Two graphs keep one height at every size of matrix, so that its sliders move no panel.
        height = 22 if len(actions) == 2 and max(actions) <= 6 else graph_height(max(actions))
        if isinstance(self.system.players[seat], Scheme):
            return Panel(Probabilities, {"player": seat, "horizon": self.setup.horizon}, 1, height)
        return Panel(StateGraph, {"player": seat}, 1, height)

    def convergence_panel(self, share: float = 1, height: float = 24, **options: Any) -> Panel:
        last = self._zoom.last_play
        return Panel(
            Convergence, {"player": self.player, "horizon": last, **options}, share, height
        )

    def receive(self, message: dict[str, Any]) -> None:
        if "hello" in message:
            self._dashboard_address = links.dashboard_address(
                message["address"], message["voila"] and self.on_arrival is not None
            )
            if message["link"] is not None and self.on_arrival is not None:
                self.on_arrival(message["link"])
        if "typed" in message:
            self.controls.type_into(message["slider"], message["typed"])
        if "width" in message:
            width = min(max(int(message["width"] / EM + 0.5), _NARROWEST), _WIDEST)
            if width != self._width:
                self._width, self._stale_pictures = width, True
                self.stage.request_frame()

    def close(self) -> None:
        """Let go of all but the state, since a notebook's history keeps a closed explorer alive."""
        super().close()
        if hasattr(self, "stage"):
            self.controls.close()
            for part in (self.stage.layout, self.stage, self.layout):
                part.close()
            for name in self._view:
                delattr(self, name)
            self.children, self._analysis, self.playback.run = (), None, None
            self._stale_run = self._stale_analysis = True

    def __repr__(self) -> str:
        return f"<Explorer: {self.setup.title}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return self.with_still(super()._repr_mimebundle_(**options))

    def with_still(self, bundle: dict[str, Any]) -> dict[str, Any]:
        """Add a picture of the runs some way along, for viewers that cannot run widgets."""
        if under_voila() or self.comm is None:
            return bundle
        analysis, run = self.analysis, None
        analysis.deadline = perf_counter() + 0.3
        analysis.work()
        if self.playback.run is not None:
            affordable = 5_000_000 // (self.setup.runs * len(self.system.players))
            run = self.system.simulate(
                min(self.setup.horizon, affordable), self.setup.runs, self.setup.seed
            )
        self._stale_pictures = True
        still = paper.still(self.rows(), analysis, run)
        return {**bundle, "image/png": b64encode(still).decode()}

    def _adopt(self, setup: Setup) -> None:
        changed = {
            name for name, value in vars(setup).items() if value != getattr(self.setup, name)
        }
        if changed - WATCHING - {"log_depth", "compare"}:
            self._system = setup.system()
            self._stale_analysis = self._stale_run = True
        self._stale_run |= bool(changed & {"horizon", "runs", "seed"})
        self._stale_pictures |= bool(changed - {"speed"})
        self.setup = setup

    def _renew(self) -> None:
        if self._stale_run:
            self._stale_run = False
            self.playback.load(self.system, self.setup)
        if self._stale_analysis:
            self._stale_analysis = False
            self._analysis = self._investigate(self._analysis)
            self._analysis.deadline = 0

    def _frame(self) -> Frame:
        analysis = self.analysis
        due = self.playback.advance(self.setup, perf_counter() + _SIMULATING)
        budget = _SOLVING_AT_FIRST if self._stale_pictures else _SOLVING_LATER
        analysis.deadline = perf_counter() + budget
        # W comes before all else that the cards and pictures ask for.
        analysis.payoff()
        self._stale_pictures |= analysis.work()
        cards, words = self._draw()
        self.transport.show_state()
        return self._painter.scene(cards, words), 0 if analysis.pending else due

    def _draw(self) -> tuple[list[Card], Words]:
        cards, analysis, board = self.cards(), self.analysis, self._painter.board
        if self._stale_pictures:
            verdict, sentence = self.sentence()
            board.update(self.rows(), self._width, analysis)
            caveats = readings.caveats(analysis, self.setup, self.player)
            self._said = verdict, " ".join(filter(None, [sentence, caveats, self.playback.refusal]))
            self._zoom.offer(self._main)
            self._stale_pictures = False
        board.follow(self.playback.run)
        aside = self.annotate(board) or self._examples.claim
        return cards, Words(*self._said, aside, self.error)


def two_rows(upper: list[Panel], lower: list[Panel]) -> Rows:
    """The lower row gives way to a tall upper one, so that both still fit a laptop's screen."""
    return [upper, [panel._replace(height=max(_HEIGHT - upper[0].height, 20)) for panel in lower]]


def _refuse_hand_over(setup: Setup) -> None:
    raise ValueError(
        f"That table belongs in the “{setup.title}” explorer. Open it there, or in code with "
        "explore(System(read_game(path), …))."
    )
