"""Values computed with 150 digits, apart from this package."""

import json
from pathlib import Path

import numpy as np
import pytest

import tsetlin_widgets as tw

CASES = json.loads((Path(__file__).parents[1] / "data" / "cases.json").read_text())


def made(description):
    arguments = dict(description)
    return getattr(tw, arguments.pop("kind"))(**arguments)


@pytest.mark.parametrize(
    "case", CASES, ids=[f"{case['group']}-{number}" for number, case in enumerate(CASES)]
)
def test_reference_case(case):
    system = tw.System(made(case["game"]), *map(made, case["players"]), start=case.get("start"))
    assert {"payoff", "limit", "steps"} & set(case)
    for player, payoff in enumerate(case.get("payoff", [])):
        assert system.payoff(player) == pytest.approx(payoff, abs=1e-12)
    for player, shares in enumerate(case.get("frequencies", [])):
        np.testing.assert_allclose(system.frequencies(player), shares, rtol=0, atol=1e-12)
    if "limit" in case:
        assert system.limit().payoff == pytest.approx(case["limit"], abs=1e-12)
    if "steps" in case:
        horizon = system.horizon(case["steps"])
        np.testing.assert_allclose(horizon.mean, case["mean"], rtol=0, atol=1e-12)
        np.testing.assert_allclose(horizon.std, case["std"], rtol=1e-9)
