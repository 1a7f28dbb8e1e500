import re
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from random_automata import sure

import tsetlin_widgets as tw

THIRDS = tw.medium(win=[Fraction(2, 3), Fraction(1, 7)])
LINE = tw.cover_hellman(THIRDS, 4, rarity=Fraction(1, 30))
CHANGING = [[0.8, 0.2], [Fraction(1, 3), 0.9]]
SYSTEMS = {
    "medium": tw.System(THIRDS, tw.krylov(2, 4)),
    "drawing": tw.System(THIRDS, LINE),
    "three actions": tw.System(
        tw.medium(payoff=[0.6, Fraction(-1, 3), 0]), tw.tsetlin_krylov(3, 2)
    ),
    "changing": tw.System(tw.switching_medium(win=CHANGING, switch=Fraction(1, 9)), LINE),
    "zero-sum": tw.System(tw.zero_sum(win=CHANGING), tw.tsetlin_krylov(2, 2), LINE),
    "any game": tw.System(tw.game(loss=[CHANGING, CHANGING[::-1]]), LINE, tw.krinsky(2, 2)),
    "goore": tw.System(tw.goore([0.2, 0.9, Fraction(1, 3), 0.1]), *[tw.linear(2, 2)] * 3),
    "common": tw.System(tw.goore([0.2, Fraction(5, 7), 0.4], common=True), LINE, tw.krylov(2, 2)),
    "sharing": tw.System(tw.distribution_game([0.9, Fraction(1, 3)], 3), *[tw.linear(2, 1)] * 3),
    "fund": tw.System(tw.distribution_game([0.9, 0.2], 3, True), *[tw.linear(2, 1)] * 3),
    "network": tw.System(
        tw.network_game(
            nx.path_graph(3), win=lambda own, others: Fraction(1 + own + sum(others), 7)
        ),
        *[tw.linear(2, 1)] * 3,
    ),
}


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_matrix_leads_to_the_exact_occupancy(system):
    matrix, names = system.transition_matrix()
    shape = (system.game.regimes, *(player.states for player in system.players))
    assert matrix.shape == (np.prod(shape),) * 2 and len(set(names)) == np.prod(shape)
    assert matrix.sum(axis=1) == pytest.approx(1, abs=1e-14)
    shares = np.linalg.matrix_power(matrix.toarray(), 2**14)[0].reshape(shape)
    for player in range(len(system.players)):
        own = np.moveaxis(shares, player + 1, 0).reshape(shape[player + 1], -1).sum(axis=1)
        assert own == pytest.approx(system.occupancy(player), abs=1e-9)


def test_the_matrix_and_its_names_for_the_smallest_case():
    matrix, names = tw.System(tw.medium(win=[0.8, 0.6]), tw.linear(2, 1)).transition_matrix()
    assert matrix.toarray().tolist() == [[0.8, 0.2], [0.4, 0.6]]
    assert names == ["action 1, level 1", "action 2, level 1"]
    assert SYSTEMS["changing"].transition_matrix().states[5] == "regime 2 | action 1 or 2, state 2"


def test_quantecon_takes_the_matrix_with_its_names():
    quantecon = pytest.importorskip("quantecon")
    chain = quantecon.MarkovChain(*SYSTEMS["medium"].transition_matrix())
    assert chain.is_irreducible and chain.get_index("action 2, level 1") == 4
    assert chain.stationary_distributions[0] == pytest.approx(SYSTEMS["medium"].occupancy())


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_fraction_rounds_to_the_float(system):
    for player in (0, len(system.players) - 1, None):
        found = system.payoff_fraction(player)
        assert isinstance(found, Fraction)
        assert float(found) == pytest.approx(system.payoff(player), abs=1e-13)


@pytest.mark.parametrize("keyword", ["win", "loss", "payoff"])
def test_the_fraction_is_exactly_that_of_krinskys_formula(keyword):
    random = np.random.default_rng(7)
    for _ in range(100):
        denominators, depth = random.integers(2, 500_000, 2).tolist(), int(random.integers(1, 6))
        win = [Fraction(int(random.integers(1, own)), own) for own in denominators]
        given = [{"win": p, "loss": 1 - p, "payoff": 2 * p - 1}[keyword] for p in win]
        stays = [(1 - p) ** -depth for p in win]
        expected = sum(stay * (2 * p - 1) for stay, p in zip(stays, win, strict=True)) / sum(stays)
        system = tw.System(tw.medium(**{keyword: given}), tw.krinsky(2, depth))
        assert system.payoff_fraction() == expected


def test_traps_and_cycles_count_by_the_chance_of_ending_in_them():
    random = np.random.default_rng(8)
    for trial in range(100):
        medium = tw.medium(win=random.choice([0, 0.25, 0.6, 1], 2))
        system = tw.System(medium, sure(random, 6), start=[None, 0, 1][trial % 3])
        assert float(system.payoff_fraction()) == pytest.approx(system.payoff(), abs=1e-13)


def test_like_players_are_told_apart_by_their_start():
    game = tw.distribution_game([1, -1], 3)
    sticky = tw.automaton(action_of=[0, 1], on_win=[0, 1], on_loss=[0, 1])
    system = tw.System(game, *[sticky] * 3, start=[0, 1, 0])
    assert [6 * system.payoff_fraction(player) for player in (0, 1, 2, None)] == [3, -6, 3, 0]


def test_a_tiny_chance_is_not_lost():
    system, tiny = tw.System(tw.medium(loss=[1e-20, 0.5]), tw.linear(2, 1)), Fraction(1, 10**20)
    assert system.payoff_fraction() == (1 - 2 * tiny) / (1 + 2 * tiny)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (tw.System(tw.medium(win=[0.5**0.5, 0.6]), LINE).payoff_fraction, "neither a decimal"),
        (tw.System(THIRDS, tw.linear(2, 1_001)).payoff_fraction, "2,000 states"),
        (tw.System(THIRDS, tw.linear(2, 10**6)).payoff_fraction, "100,000 transitions"),
        (tw.System(THIRDS, tw.linear(2, 10**6)).transition_matrix, "1,000,000 states"),
        (tw.System(THIRDS, tw.reward_inaction(2, 0.1)).payoff_fraction, "no finite chain"),
        (tw.System(THIRDS, tw.reward_inaction(2, 0.1)).transition_matrix, "no finite chain"),
        (tw.linear(2, 51).to_tikz, "at most 100"),
    ],
)
def test_what_has_no_such_form_is_refused(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask()


def test_both_files_hold_every_arrow():
    for player in (tw.krinsky(3, 3), tw.krylov(2, 2), LINE):
        expected = {(str(a.source + 1), str(a.target + 1), a.won) for a in player.arrows()}
        drawn = re.findall(r"\\draw\[(\w+)\] \(s(\d+)\).*\(s(\d+)\);", player.to_tikz())
        assert {(source, target, kind == "win") for kind, source, target in drawn} == expected
        listed = re.findall(r'(\d+) -> (\d+) \[label="(win|loss)', player.to_dot())
        assert {(source, target, kind == "win") for source, target, kind in listed} == expected
        places = re.findall(r" at (\(.*?\))", player.to_tikz())
        assert len(set(places)) == player.states
    assert "0.03333" in LINE.to_tikz() and "0.03333" in LINE.to_dot()


def test_tikz_folds_a_long_line_and_shrinks_to_the_page():
    for player, columns in ((tw.linear(2, 4), 8), (tw.linear(2, 5), 5), (tw.krinsky(2, 8), 8)):
        tikz = player.to_tikz()
        places = set(re.findall(r" at \((.*?), (.*?)\)", tikz))
        assert (len(places), len({across for across, _ in places})) == (player.states, columns)
        assert r"\resizebox{\ifdim\width>\linewidth" in tikz
        assert tikz.count("{") == tikz.count("}")


def test_names_stay_text():
    player = tw.automaton(
        action_of=[0, 1],
        on_win=[0, 1],
        on_loss=[1, 0],
        names=[r"\input{x} 50% ^^5c", '"]; a -> b \\N &lt;'],
        name="one\r\\two",
    )
    tikz, dot = player.to_tikz(), player.to_dot()
    assert r"\textbackslash{}input\{x\} 50\% \textasciicircum{}\textasciicircum{}5c" in tikz
    assert tikz.splitlines()[0] == r"% one \two"
    assert r'label="\"]; a -> b \\N &amp;lt;\naction 2"' in dot
