"""Independent, seeded runs of a system, which can be advanced and questioned at any time."""

import math
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from .. import checks
from ..checks import Floats, Ints, Refusal
from ..lineup import Lineup
from ..numerics.statistics import standard_error
from . import replays
from .draws import Array
from .passages import first_passages
from .player_words import state_count
from .program import Program
from .records import Passage, Trace
from .track import Log, Placement, Track, keys_of
from .word_layout import KEY, STATES, WINS

if TYPE_CHECKING:
    import pandas as pd

MAX_RUN_PLAYS = 10**13
# With the run that they come from, so many take under 3 GB.
MAX_FRAME_ROWS = 60_000_000
# Twenty to a decade, so memory hardly grows with the plays.
CHECKPOINTS = np.unique(np.round(10 ** (np.arange(261) / 20)).astype(np.int64))

Played = TypeVar("Played", bound=Lineup)


class Run(Generic[Played]):
    """Made by `System.simulate`. `seed` repeats it, even if none was given.

    Where a method takes `player=None`, it gives the mean over all players.
    """

    def __init__(self, system: Played, runs: int = 1, seed: int | None = None) -> None:
        self.system = system
        self._program = Program(system)
        self.seed = checks.seed(seed)
        keys = keys_of(self._program, runs, self.seed)
        self.runs = len(keys)
        # Every replay of the first run shares this list, and so follows it as it grows.
        self._placements: list[Placement] = []
        self._track = Track(self._program, keys, self._placements)
        self._log = self._track.blank_log(CHECKPOINTS[:0], brief=True)
        # Replays, kept so that the next question need not begin at play 0.
        self._follower: Track | None = None
        self._census: Track | None = None
        self._scorer: Track | None = None

    def __repr__(self) -> str:
        runs = f"{self.runs:,} run{'s' * (self.runs != 1)}"
        return f"<Run: {runs} of {self.plays:,} play{'s' * (self.plays != 1)}, seed {self.seed}>"

    @property
    def plays(self) -> int:
        """How many plays each run has made."""
        return self._track.played

    def advance(self, steps: int) -> "Run[Played]":
        """Make `steps` more plays, in place. After Ctrl-C the run is whole, and can go on."""
        goal = self.plays + checks.whole("steps", steps, 0, MAX_RUN_PLAYS - self.plays)
        while self.plays < goal:
            if not len(self._log.stops) or self._log.stops[-1] <= self.plays:
                self._extend_log(goal)
            self._track.advance(min(goal, int(self._log.stops[-1])), self._log)
        return self

    def place(self, state: int, player: int = 0) -> "Run[Played]":
        """Put a player of the first run in a state, from which its next play is made.

        A scheme's state is the action that it plays next; its probabilities stay as they are.
        A state that draws its action does so now, from the run's seed.
        """
        player = self.system.index(player)
        learner = self.system.players[player]
        last = int(learner.own_states(np.array(state_count(learner) - 1)))
        ways, chances = learner.ways_into(checks.whole("state", state, 0, last))
        state = int(np.random.default_rng([self.seed, self.plays, player]).choice(ways, p=chances))
        for earlier in self._track.between(self.plays, self.plays + 1):
            if earlier.player == player:
                self._placements.remove(earlier)
        self._placements.append(Placement(self.plays, player, state))
        self._track.apply_placements()
        return self

    @property
    def placements(self) -> list[tuple[int, int, int]]:
        """`(plays, player, state)` for each `place` that counted. With `seed`, they repeat it."""
        return [
            (plays, player, int(self.system.players[player].own_states(np.array(state))))
            for plays, player, state in self._placements
        ]

    def _extend_log(self, goal: int) -> None:
        """Make room for the checkpoints up to `goal`, but at most seven decades ahead."""
        count = np.searchsorted(CHECKPOINTS, min(goal, 10**7 * (self.plays + 1))) + 1
        log = self._track.blank_log(CHECKPOINTS[:count], brief=True)
        for new, old in zip(log[1:], self._log[1:], strict=True):
            new[: len(old)] = old
        self._log = log

    def payoff(self, player: int | None = 0) -> Floats:
        """The average payoff so far, one for each run."""
        self._require_plays()
        return 2 * self._wins_of(self._wins()[1], player) / self.plays - 1

    def regret(self) -> Floats:
        """In a medium, the wins lost so far against the best action, one for each run.

        It adds up the best action's chance of a win, less that of the action played.
        """
        if not self._track.scored:
            self._scorer = self._scorer or self._replay(scored=True)
            self._scorer.advance(self.plays)
        return (self._scorer or self._track).regret.copy()

    def chance_of_best(self, plays: Any = None) -> Any:
        """In a medium, the share of the runs whose latest play was of a best action.

        Or give the number of any play so far, or a list of them for an array.
        """
        self._require_plays()
        wanted = checks.counts("plays", self.plays if plays is None else plays, self.plays)
        return replays.shares_on_best(self._replay(), wanted)

    def standard_error(self, player: int | None = 0) -> float:
        """That of the mean of `payoff` over the runs; NaN for a single run."""
        return standard_error(self.payoff(player))

    def curves(self, player: int | None = 0) -> tuple[Ints, Floats]:
        """Log-spaced counts of plays up to now, and the average payoff `[count, run]` at each."""
        plays, (logged, now) = self._checkpoints()[0], self._wins()
        wins = np.concatenate([self._wins_of(own, player) for own in (logged, now[None])])
        return plays, 2 * wins[: len(plays)] / plays[:, None] - 1

    def probabilities(self, player: int = 0, plays: Any = None) -> tuple[Ints, Floats]:
        """As `curves`, for a scheme's action probabilities `[count, run, action]`.

        `plays` asks for other counts, such as `range(1001)` for the start and after every play.
        UCB1 and Thompson keep no probabilities, and give each action's share of the plays so far.
        """
        own = self._chances_of(player, or_shares=True)
        if plays is not None:
            return replays.chances_after(self._replay(), own, plays, self.plays)
        plays, log = self._checkpoints()
        chances = np.concatenate([log.chances[..., own], self._track.chances[None, :, own]])
        return plays, chances[: len(plays)]

    def to_frame(self) -> "pd.DataFrame":
        """The `curves` of all players, with the columns `run`, `player`, `plays` and `payoff`."""
        import pandas as pd

        plays, (logged, now) = self._checkpoints()[0], self._wins()
        shape = (self.runs, len(self.system.players), len(plays))
        if (rows := math.prod(shape)) > MAX_FRAME_ROWS:
            raise Refusal(
                f"The curves of all runs and players make {rows:,} rows, but a frame holds at most "
                f"{MAX_FRAME_ROWS:,}.",
                "Use curves for one player, or payoff for the end of each run.",
            )
        # Each column is made once, in place: a copy may take hundreds of megabytes.
        payoff = np.empty(shape)
        payoff[..., :-1] = logged.transpose(1, 2, 0)
        payoff[..., -1:] = now[..., None]
        payoff /= plays / 2
        payoff -= 1
        run, player, count = np.indices(shape, sparse=True)
        columns = {"run": run, "player": player, "plays": plays[count]}
        flat = {name: np.broadcast_to(own, shape).flatten() for name, own in columns.items()}
        return pd.DataFrame({**flat, "payoff": payoff.ravel()}, copy=False)

    def occupancy(self, player: int = 0, burn_in: int = 0) -> Floats:
        """The share of plays made in each of the player's states, over all runs.

        The first `burn_in` plays of each run are left out.
        """
        visits = self._visits(player, burn_in)
        return self.system.players[self.system.index(player)].own_shares(visits)

    def frequencies(self, player: int = 0, burn_in: int = 0) -> Floats:
        """As `occupancy`, the share of plays in which the player chose each action."""
        visits = self._visits(player, burn_in)
        return np.bincount(self._program.words_of(self.system.index(player)).action_of, visits)

    def _visits(self, player: int, burn_in: int) -> Floats:
        """The same for the states that the kernel knows, each of which plays one action."""
        self._require_plays()
        player, track = self.system.index(player), self._track
        burn_in = checks.whole("burn_in", burn_in, 0, self.plays - 1)
        if self._program.pooled[player]:
            # One replay with words of its own for everyone answers for the whole crowd.
            track = self._census = self._census or self._replay(Program(self.system, pool=False))
            track.advance(self.plays)
        visits = track.program.visits(track.words, player)
        if burn_in:
            early = self._replay(track.program)
            early.advance(burn_in)
            visits -= track.program.visits(early.words, player)
        return visits / ((self.plays - burn_in) * self.runs)

    def play_frequencies(self) -> Floats:
        """The share of each play, `[action_1, …, action_ν]`; in Goore, of each count of yeses."""
        self._require_plays()
        game = self.system.game
        if game.key_shape is None:
            raise Refusal(
                "A run of this game keeps no table of plays.", "Use spread or frequencies."
            )
        shares = self._program.tallies(self._track.words).sum(axis=0) / (self.plays * self.runs)
        return shares.reshape(game.key_shape)

    def votes(self) -> Floats:
        """The share of the plays with 0, 1, 2… yes votes, over all runs of a Goore game."""
        if self.system.game.vote_rewards is None:
            raise Refusal("The players of this game do not vote.", "Use spread.")
        return self.play_frequencies()

    def spread(self) -> Floats:
        """How many players chose each action, on average over all plays and runs."""
        self._require_plays()
        return self._program.choices(self._track.words) / (self.plays * self.runs)

    def position(self, run: int = 0) -> tuple[Ints, Ints]:
        """Each player's present state, and the action that it will play next."""
        return self._program.decode(self._track.runs[self._index(run), STATES])

    def trace(self, plays: Any = None, run: int = 0) -> Trace:
        """The `plays` of one run in full, by default all, replayed from the seed."""
        self._require_plays()
        wanted = range(1, self.plays + 1) if plays is None else plays
        numbers = replays.listed(wanted, 1, self.plays, len(self.system.players))
        run = self._index(run)
        keys = self._track.runs[[run], KEY]
        # A timeline asks for ever later plays, so the replay resumes where the last one began.
        follower = self._follower
        if follower is None or follower.runs[0, KEY] != keys[0] or follower.played >= numbers.min():
            follower = self._follower = Track(self._program, keys, () if run else self._placements)
        return replays.trace(follower, numbers)

    def first_passage(self, probability: float, player: int = 0) -> Passage:
        """When each run's scheme first gave some action at least `probability`, and which.

        `.plays` is infinite for a run that has not got there yet. Advance the run, and ask again.
        """
        own, level = self._chances_of(player), checks.number("probability", probability, 0, 1)
        return first_passages(self._replay(), own, level, self.plays)

    def _replay(self, program: Program | None = None, scored: bool = False) -> Track:
        """The same runs, at play 0."""
        return Track(program or self._program, self._track.runs[:, KEY], self._placements, scored)

    def _wins(self) -> tuple[Array, Array]:
        """`[checkpoint, run, player]`, and now. A scheme's rewards count as they are."""
        log = self._checkpoints()[1]
        if self._program.schemes.is_graded:
            return log.chances[..., -1:], self._track.chances[:, -1:]
        return log.runs[..., 1:], self._track.runs[:, WINS]

    def _checkpoints(self) -> tuple[Ints, Log]:
        """The checkpoints passed and then the present, and the log of the former."""
        passed = np.searchsorted(self._log.stops, self.plays)
        log = Log(*(array[:passed] for array in self._log))
        return np.append(log.stops, self.plays)[: passed + bool(self.plays)], log

    def _wins_of(self, wins: Array, player: int | None) -> Floats:
        return wins.mean(axis=-1) if player is None else wins[..., self.system.index(player)] * 1.0

    def _index(self, run: int) -> int:
        return checks.whole("run", run, 0, self.runs - 1)

    def _chances_of(self, player: int, or_shares: bool = False) -> slice:
        """Where the player's probabilities stand in a track's `chances`."""
        player = self.system.index(player)
        learner, first = self.system.players[player], self._program.schemes.first_chances[player]
        if not (learner.scheme if or_shares else learner.keeps_probabilities):
            raise Refusal(
                f"Player {player + 1} is {learner.name}, which keeps no action probabilities.",
                "Use a scheme, such as reward_inaction.",
            )
        return slice(first, first + learner.actions)

    def _require_plays(self) -> None:
        if not self.plays:
            raise Refusal("The run has made no plays yet.", "Call advance first.")
