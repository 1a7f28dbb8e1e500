"""A tab in use: what each gesture does to its experiment."""

from collections.abc import Callable
from typing import Any

from ..checks import cause_of
from .controls import Control, Form, Gesture
from .experiment import Experiment
from .history import History, example_of
from .playback import Moment
from .settings import Affects
from .tab import MAX_HORIZON, Tab

# Any faster, and nobody could read about single plays.
_FASTEST_NARRATED = 10
_LETTERS_SHOWN = 16


class LiveTab:
    """The host of the controls. `revision` counts whatever may have changed them.

    `notice` is a message that belongs to no control. `parcel` is settings for another tab, as its
    class and a function of its present ones, for the owner of this one to deliver.
    """

    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.form, self.history = experiment, Form(), History()
        self.revision, self.notice = 0, ""
        self.parcel: tuple[type[Tab], Callable[[Any], Tab]] | None = None
        self._paused_by_hand, self._stepped = not experiment.playback.playing, False
        # The action before each letter, the letter, and the action after it.
        self._answers: list[tuple[int, bool, int]] = []
        self._errors_stay = False

    @property
    def tab(self) -> Any:
        return self.experiment.tab

    def respond(self, control: Control, gesture: Gesture) -> None:
        """Act on a gesture, or keep the last good state and say what was wrong."""
        form = self.form
        form.errors.pop(control.key, None)
        if not control.continues:
            form.begun = None
        if not (gesture.get("continued") or gesture.get("focused")):
            # The click that leaves a field must not wipe out the message about that field.
            form.errors = form.errors if self._errors_stay else {}
            self._errors_stay, self.notice = False, ""
        try:
            control.respond(self, gesture)
        except ValueError as error:
            form.errors[control.key] = cause_of(error)
            self._errors_stay = bool(gesture.get("leaving"))
        self.revision += 1

    def change(self, tab: Tab | None, continued: bool = False, restart: bool = False) -> None:
        """Take other settings. The moves of one drag are `continued`, and are undone together."""
        before = self.tab, self.experiment.playback.moment
        if tab is None or tab == self.tab:
            return
        self.experiment.adopt(tab)
        self.form.begun = None
        if not (continued and self.history.steps):
            self.history.steps.append(before)
        if restart:
            self.restart()

    def open(self, tab: Tab, paused_at: int = 0) -> None:
        """Take wholly other settings, which play from the beginning unless a person has paused."""
        if tab != self.tab:
            self.change(tab)
            plays = paused_at if self._paused_by_hand else 0
            self.experiment.go_to(Moment(plays, not self._paused_by_hand))
            self.form.notes = {}
            self.revision += 1

    def replace(self, tab: Tab) -> None:
        """As `open`, for settings that are no example, such as a table from another tab."""
        self.history.keep(self.tab)
        self.open(tab, paused_at=self.experiment.playback.reached)

    def undo(self) -> None:
        if self.history.steps:
            tab, then = self.history.steps.pop()
            now, affected = self.experiment.playback.moment, self.tab.difference(tab)
            self.experiment.adopt(tab)
            if affected >= Affects.RUNS:
                self.experiment.go_to(Moment(max(then.plays, now.plays), now.playing, then.by_hand))

    def toggle(self) -> None:
        """Pause, or play: from the beginning, if the runs have reached the horizon."""
        if self.experiment.playback.playing:
            self.pause()
            return
        self._paused_by_hand = self._stepped = False
        if not self._can_go_on():
            self.experiment.go_to(Moment(0, True))
        self.experiment.playback.play()

    def step(self) -> None:
        self.pause()
        if not self._can_go_on():
            raise ValueError("The runs have reached the horizon. Raise it to go on, or Restart.")
        self._stepped = True
        self.experiment.playback.reached += 1

    def restart(self) -> None:
        """Back to play 0. An explorer that was paused stays so, and a finished one plays again."""
        self.experiment.go_to(Moment(0, not self._paused_by_hand))

    def pause(self) -> None:
        self.experiment.playback.playing, self._paused_by_hand = False, True

    def answer(self, won: bool) -> None:
        """Be the medium: move the first run's automaton by a win or a loss."""
        self.pause()
        results = self.experiment.caught_up()
        if results.run is None:
            raise ValueError(results.refusal)
        (state, *_), (action, *_) = results.run.position()
        earlier = self._answers if self._moved_by_hand else []
        self.experiment.playback.place(self.experiment.system.players[0].after(state, action, won))
        answer = int(action), won, int(results.run.position()[1][0])
        self._answers = [*earlier, answer][-_LETTERS_SHOWN:]

    def claim(self) -> str:
        return getattr(example_of(self.tab), "claim", "")

    def narration(self) -> str:
        """Words on the latest play, if there is time to read them."""
        if self._moved_by_hand and self._answers:
            label = self.experiment.system.game.label
            word = " ".join("W" if won else "L" for _, won, _ in self._answers)
            actions = " ".join(label(0, action) for *_, action in self._answers)
            first = label(0, self._answers[0][0])
            return f"It was playing action {first}. You said {word}, and it answered {actions}."
        slow = self._stepped or self.tab.speed <= _FASTEST_NARRATED
        return self.tab.narration(self.experiment.results()) if slow else ""

    @property
    def _moved_by_hand(self) -> bool:
        playback = self.experiment.playback
        return playback.reached in playback.by_hand

    def _can_go_on(self) -> bool:
        """After a move by hand the runs go on from there, if need be to a later horizon."""
        if (
            MAX_HORIZON > self.experiment.playback.reached >= self.tab.horizon
            and self._moved_by_hand
        ):
            self.change(self.tab.but(horizon=min(10 * self.tab.horizon, MAX_HORIZON)))
            self.notice = f"The horizon is now {self.tab.horizon:,}, so that the runs can go on."
        return self.experiment.playback.reached < self.tab.horizon
