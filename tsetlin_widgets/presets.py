"""Named examples: each explorer's list, with what each one shows and where it comes from."""

from dataclasses import dataclass

from .setups import AnyGame, ChangingMedium, Collective, OneAutomaton, Setup, ZeroSum
from .system import System

_PAPER = "Tsetlin and Krylov (1963)"
_SURVEY = "Tsetlin, Uspekhi Mat. Nauk 18:4 (1963), §3"


@dataclass(frozen=True)
class Preset:
    """Without a `source`, the example was made for this package."""

    name: str
    claim: str
    setup: Setup
    source: str = ""

    @property
    def system(self) -> System:
        return self.setup.system()


PRESETS = (
    Preset(
        "A good and a better action",
        "With five levels of memory it plays the better action 98% of the time.",
        OneAutomaton(win=(0.8, 0.6)),
    ),
    Preset(
        "No action is good",
        "Below p = ½, no depth makes L optimal: W tends to −0.3, not to the best payoff, −0.2.",
        OneAutomaton(win=(0.4, 0.2), depth=10),
    ),
    Preset(
        "Trust pays in a harsh medium",
        "Where L cannot, Krinsky's and Krylov's automata do tend to the best payoff, −0.2.",
        OneAutomaton(win=(0.4, 0.2), kind="D", depth=10, compare=True),
    ),
    Preset(
        "Too much memory",
        "W is 0.880, yet after a million plays the expected average is only 0.779.",
        OneAutomaton(win=(0.94, 0.82), depth=12),
    ),
    Preset(
        "One good action in six",
        "Only one action wins more often than not, and it gets over 90% of the plays.",
        OneAutomaton(win=(0.3, 0.45, 0.75, 0.2, 0.4, 0.35), depth=6),
    ),
    Preset(
        "A hasty scheme",
        "Reward–inaction always locks on to one action, and at this rate often the worse.",
        OneAutomaton(win=(0.8, 0.6), kind="RI", rate=0.2, horizon=1_000, speed=100),
    ),
    Preset(
        "A safe row",
        "The saddle point is 0.2, but W tends to 0.3: player 2 never learns to minimise.",
        ZeroSum(tables=(((0.2, 0.6), (-0.4, 0.8)),)),
        f"{_PAPER}, case 1°",
    ),
    Preset(
        "A safe column",
        "Column 2 never loses on average, so player 2 holds it and W tends to −0.36.",
        ZeroSum(tables=(((0.5, -0.3, -0.6), (-0.7, -0.6, 0.4), (0.2, -0.3, 0.1)),)),
        f"{_PAPER}, case 1°",
    ),
    Preset(
        "A draw that should not be",
        "Von Neumann's value is 0.25, but with no safe row the automata tend to a draw.",
        ZeroSum(tables=(((0.9, -0.1), (-0.4, 0.6)),), log_depth=True),
        f"{_PAPER}, case 2°",
    ),
    Preset(
        "Two rows tie",
        "Both rows guarantee 0.2, and W tends to 0.2928, between their 0.32 and 0.2667.",
        ZeroSum(tables=(((0.2, 0.8), (0.4, 0.2)),)),
    ),
    Preset(
        "Rock, paper, scissors",
        "The game is fair, and every cell is played equally often along each diagonal.",
        ZeroSum(
            tables=(((0, -0.8, 0.8), (0.8, 0, -0.8), (-0.8, 0.8, 0)),),
            labels=(("Rock", "Paper", "Scissors"),) * 2,
        ),
    ),
    Preset(
        "Short memory exploits long",
        "In matching pennies, the player with one level beats the one with eight.",
        ZeroSum(
            tables=(((0.8, -0.8), (-0.8, 0.8)),),
            depth=1,
            linked=False,
            second_kind="B",
            second_depth=8,
        ),
    ),
    Preset(
        "The paper's 4×5 example",
        "Of the 20 starts, 13 reach a cycle of 7 plays, and 7 a stable point.",
        AnyGame(
            cells="loss",
            tables=(
                ((1, 0, 1, 1, 0), (1, 0, 1, 1, 1), (1, 0, 1, 1, 0), (0, 0, 0, 1, 0)),
                ((0, 1, 0, 0, 1), (1, 1, 1, 1, 0), (1, 1, 1, 1, 1), (0, 1, 1, 0, 1)),
            ),
            start=(0, 0),
            speed=2,
        ),
        f"{_PAPER}, section II",
    ),
    Preset(
        "Prisoner's dilemma",
        "Both would earn 0.2 by cooperating, yet they mostly defect, and do worse than chance.",
        AnyGame(
            tables=(((0.2, -1), (1, -0.6)), ((0.2, 1), (-1, -0.6))),
            labels=(("Cooperate", "Defect"),) * 2,
            depth=5,
        ),
    ),
    Preset(
        "Coordination",
        "Two who start apart swap sides for ever. The least noise lets them meet.",
        AnyGame(
            cells="win",
            tables=(((1, 0), (0, 1)),) * 2,
            labels=(("Left", "Right"),) * 2,
            start=(0, 1),
            speed=2,
        ),
    ),
    Preset(
        "The best action swaps",
        "The best depth is 3, with W = 0.533. Deeper automata notice the swap too late.",
        ChangingMedium(tables=(((0.8, 0.2), (0.2, 0.8)),), switch=0.01, depth=3),
        _SURVEY,
    ),
    Preset(
        "Faint and slow",
        "A faint difference that lasts rewards a long memory: the best depth is 16.",
        ChangingMedium(tables=(((0.55, 0.45), (0.45, 0.55)),), switch=0.001, depth=16, speed=3_000),
        _SURVEY,
    ),
    Preset(
        "Too fast to follow",
        "When the medium changes every third play, any memory beyond one level hurts.",
        ChangingMedium(tables=(((0.9, 0.1), (0.1, 0.9)),), switch=0.32, depth=1, speed=10),
        _SURVEY,
    ),
    Preset(
        "Three seasons",
        "Each regime has its own best action, and a moderate memory beats both extremes.",
        ChangingMedium(
            tables=(((0.8, 0.3, 0.3), (0.3, 0.8, 0.3), (0.3, 0.3, 0.8)),),
            switch=0.005,
            depth=4,
            speed=1_000,
        ),
    ),
    Preset(
        "Ten voters find the peak",
        "No voter sees another, yet 30% of the votes are yes, just where the reward peaks.",
        Collective(voters=10),
    ),
    Preset(
        "A hundred miss it",
        "One vote now hardly moves the reward, and at the same depth they stay near 40%.",
        Collective(voters=100),
    ),
    Preset(
        "Three voters, solved exactly",
        "A small collective has an exact W, and it beats chance.",
        Collective(voters=3, peak=0.33, runs=12, horizon=100_000, speed=10_000),
    ),
    Preset(
        "A thousand voters",
        "A crowd this large votes like so many coins, near 50%, and barely beats chance.",
        Collective(voters=1_000, peak=0.4, runs=2),
    ),
)


def examples(kind: type[Setup]) -> list[Preset]:
    """The presets of one explorer. It opens on the first."""
    return [preset for preset in PRESETS if type(preset.setup) is kind]


def preset(name: str) -> Preset:
    for found in PRESETS:
        if found.name == name:
            return found
    raise ValueError(f"name is {name!r}, but the presets are {[found.name for found in PRESETS]}.")
