"""The manual's examples run, and its links lead somewhere."""

import doctest
import re

import matplotlib.pyplot as plt
import pytest

from tests.harness import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples_in(page):
    return "\n".join(re.findall(r"```pycon\n(.+?)```", page.read_text("utf-8"), re.DOTALL))


@pytest.mark.parametrize("page", list(filter(examples_in, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    examples = doctest.DocTestParser().get_doctest(examples_in(page), names, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    plt.close("all")
    assert (failed, bool(attempted)) == (0, True)


def test_every_link_leads_to_a_file():
    targets = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert len(targets) > 15
    assert [target for target in targets if not target.exists()] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^(.*pytest[^#\n]*)", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert command.strip() in (ROOT / ".ci" / "run").read_text()
