"""Explorers in JupyterLab, as `tsetlin-widgets lab` opens it."""

import nbformat
import pytest

import tsetlin_widgets as tw
from tests.browser.layout import assert_fits
from tests.harness import LAPTOP, Visitor
from tests.servers import serving

CELLS = [
    "import tsetlin_widgets as tw\nfirst = tw.explore(speed=100)\nfirst",
    "second = tw.explore('A safe row', speed=100)\nsecond",
    "from ipywidgets.widgets.widget import _instances\n"
    "print('explorers', sum(type(w).__name__.endswith('Explorer') for w in _instances.values()),"
    " first.system.game.win[0], second.system.players[0].depth)",
    "tw.dashboard()",
]


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "two.ipynb")
    token = {"JUPYTER_TOKEN": "secret"}
    tall = {"width": 1500, "height": 2200}
    with (
        serving("tsetlin_widgets", "--ip=127.0.0.1", "lab", folder, env=token) as server,
        Visitor(browser, viewport=tall) as visitor,
    ):
        visitor.page.goto(f"{server.url}lab/tree/two.ipynb?token=secret")
        visitor.page.get_by_text("| Idle").wait_for()
        run_all(visitor)
        yield visitor
        assert visitor.errors == []


def run_all(visitor):
    visitor.page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    report = visitor.page.locator(".jp-OutputArea-output", has_text="explorers ")
    report.wait_for()
    visitor.ready()
    return report.inner_text().strip()


def test_a_slider_and_pause_work_and_leave_the_other_explorer_alone(lab):
    other = lab.page.locator(".tw-explorer").nth(1)
    lab.button("Pause").click()
    lab.settle()
    before = lab.progress(), lab.pictures(), other.locator(".tw-note").nth(1).inner_text()
    lab.slider("Win probability p₁").press("ArrowRight")
    moved = tw.System(tw.medium(win=[0.81, 0.6]), tw.linear(2, 5))
    lab.until(lambda: lab.cards()[0] == f"{moved.payoff():.4f}")
    lab.settle()
    assert lab.progress() == before[0]
    assert lab.pictures() != before[1]
    assert other.locator(".tw-value").first.inner_text() == "0.2740"
    assert other.locator(".tw-note").nth(1).inner_text() != before[2]
    lab.button("Play").click()
    lab.until(lambda: lab.progress() != before[0])


def test_an_export_downloads_and_the_link_opens_the_dashboard(lab):
    lab.pause()
    assert b"exact W" in lab.download("Data")
    link = lab.link()
    assert "/voila/render/dashboard.ipynb?s=" in link
    assert "secret" not in link
    page = lab.context.new_page()
    page.goto(link)
    page.locator(".tw-value", has_text=lab.cards()[1]).wait_for(timeout=60_000)
    page.close()


def test_running_the_cells_again_leaves_no_old_explorer(lab):
    assert run_all(lab) == "explorers 2 0.8 5"


def test_every_tab_fits_a_laptop_with_the_file_browser_open(lab):
    lab.page.set_viewport_size(LAPTOP)
    lab.page.evaluate("jupyterapp.commands.execute('notebook:move-cursor-down')")
    dashboard = lab.page.locator(".tw-dashboard")
    assert lab.page.locator("#filebrowser").is_visible()
    for _ in range(10):
        lab.page.locator(".jp-WindowedPanel-outer").evaluate("el => el.scrollTop = 1e6")
        lab.page.wait_for_timeout(100)
    dashboard.scroll_into_view_if_needed()
    room = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
    for title in dashboard.get_by_role("tab").all_inner_texts():
        dashboard.get_by_role("tab", name=title).click()
        dashboard.get_by_role("tab", name=title, selected=True).wait_for()
        lab.page.wait_for_timeout(400)
        assert_fits(dashboard, room)
    lab.page.set_viewport_size({"width": 1500, "height": 2200})


def test_after_a_restart_an_explorer_is_disabled_and_says_to_run_the_cells(lab):
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.explorer.get_by_text("Run the cells again").wait_for(timeout=10_000)
    assert lab.slider("Memory depth n").is_disabled()
