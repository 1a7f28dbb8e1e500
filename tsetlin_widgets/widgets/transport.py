"""The controls of the simulation: Play, Step, Restart, speed, runs, horizon and seed."""

from typing import TYPE_CHECKING

import ipywidgets as widgets

from ..setups.base import MAX_SEED, MAX_SPEED

if TYPE_CHECKING:
    from .explorer import Explorer

_SPEEDS = (1, 2, 5, 10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 1_000_000, MAX_SPEED)
_HORIZONS = (1_000, 10_000, 100_000, 1_000_000)
# Any faster, and nobody could read about single plays.
_FASTEST_NARRATED = 10


class Transport:
    def __init__(self, explorer: "Explorer") -> None:
        self._explorer, controls = explorer, explorer.controls
        self.paused_by_hand = not explorer.playback.playing
        self._stepped = False
        self._toggle = controls.button("Pause", self.toggle, "tw-primary")
        seed = controls.make(widgets.BoundedIntText, "tw-seed", description="Seed", max=MAX_SEED)
        self.widgets = [
            controls.row(controls.heading("Simulation"), controls.bind(seed, "seed")),
            controls.row(
                self._toggle,
                controls.button("Step", self.step),
                controls.button("Restart", self.restart),
            ),
            controls.scale("Plays per second", "speed", _SPEEDS, _speed_word),
            controls.row(
                controls.slider("Runs", "runs", 1, 50),
                controls.scale("Horizon", "horizon", _HORIZONS),
            ),
        ]

    def toggle(self) -> None:
        """Pause, or play: from the beginning, if the runs have reached the horizon."""
        explorer, playback = self._explorer, self._explorer.playback
        with explorer.reporting_errors():
            self.paused_by_hand, self._stepped = playback.playing, False
            if playback.playing:
                playback.playing = False
            else:
                if playback.reached >= explorer.setup.horizon:
                    explorer.go_to(0)
                playback.play()
            self.show_state()

    def step(self) -> None:
        explorer, playback = self._explorer, self._explorer.playback
        with explorer.reporting_errors():
            self.pause()
            self._stepped = True
            if playback.reached >= explorer.setup.horizon:
                explorer.go_to(0)
            playback.reached += 1

    def restart(self) -> None:
        """Back to play 0. An explorer that was paused stays so, and a finished one plays again."""
        with self._explorer.reporting_errors():
            self._explorer.go_to(0)
            if not self.paused_by_hand:
                self._explorer.playback.play()
            self.show_state()

    def pause(self) -> None:
        self._explorer.playback.playing, self.paused_by_hand = False, True
        self.show_state()

    def show_state(self) -> None:
        self._toggle.description = "Pause" if self._explorer.playback.playing else "Play"

    def narration(self) -> str:
        """What happened in the latest play of the first run, if there is time to read it."""
        playback, game = self._explorer.playback, self._explorer.system.game
        slow = self._stepped or self._explorer.setup.speed <= _FASTEST_NARRATED
        run = playback.run
        if not slow or run is None or playback.behind or not run.plays or game.players > 2:
            return ""
        trace = run.trace([run.plays])
        told = [
            f"action {game.label(seat, action)}, {'win' if won else 'loss'}"
            for seat, (action, won) in enumerate(zip(trace.actions[0], trace.won[0], strict=True))
        ]
        if game.players == 2:
            told = [f"player {seat + 1}: {own}" for seat, own in enumerate(told)]
        return f"Play {run.plays:,} of run 1 · {' · '.join(told)}"


def _speed_word(speed: int) -> str:
    return "max" if speed == MAX_SPEED else f"{speed:,}"
