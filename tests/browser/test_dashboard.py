"""The dashboard as the `tsetlin-widgets` command serves it."""

import io
import re
from xml.etree import ElementTree

import pandas as pd
from PIL import Image

import tsetlin_widgets as tw
from tests.harness import ROOT, Visitor, wait_for
from tsetlin_widgets.plots.style import signed

TABLES = ROOT / "tests" / "data" / "tables"
SLIDER_OF_TAB = {
    "One automaton": "Win probability p₁",
    "Zero-sum game": "Payoff a₁₁",
    "Any game": "Noise",
    "Changing medium": "Switching rate δ",
    "Collective": "Peak",
    "Race": "Win probability p₂",
    "Tsetlin machine": "P(L | Y)",
    "Design": "Win probability p₂",
}


def exact(win, depth=5):
    return signed(tw.System(tw.medium(win=win), tw.linear(len(win), depth)).payoff())


def test_it_opens_playing_and_pause_and_play_work(visitor):
    first = visitor.progress()
    visitor.until(lambda: visitor.progress() != first)
    visitor.slider("Plays per second").press("PageDown")
    visitor.button("Restart").click()
    visitor.button("Pause").click()
    visitor.settle()
    stopped = visitor.progress(), visitor.pictures()
    visitor.page.wait_for_timeout(500)
    assert (visitor.progress(), visitor.pictures()) == stopped
    visitor.button("Play").press("Enter")
    visitor.until(lambda: visitor.progress() != stopped[0] and visitor.pictures() != stopped[1])


def test_in_every_tab_a_slider_changes_the_numbers_and_the_pictures(visitor):
    for title in visitor.tabs():
        visitor.tab(title)
        visitor.pause()
        before = visitor.cards(), visitor.explorer.locator(".tw-panels").screenshot()
        visitor.slider(SLIDER_OF_TAB[title]).press("PageUp")
        visitor.until(lambda before=before: visitor.cards() != before[0])
        visitor.settle()
        assert visitor.explorer.locator(".tw-panels").screenshot() != before[1]

        unnamed = r"^\s*- (slider|button|textbox|combobox|checkbox|spinbutton|img)(?! \")"
        assert not re.search(unnamed, visitor.explorer.aria_snapshot(), re.MULTILINE)


def test_the_keyboard_reaches_every_control_and_the_other_tabs(visitor):
    visitor.pause()
    visitor.page.get_by_role("tab", name="One automaton").focus()
    visitor.page.keyboard.press("ArrowRight")
    visitor.page.keyboard.press("Enter")
    visitor.slider("Rows").wait_for()
    controls = visitor.explorer.locator(":is(button, select, input, [role=slider]):visible")
    visitor.explorer.evaluate("el => el.addEventListener('focusin', e => e.target.reached = true)")
    for _ in range(controls.count() + 12):
        visitor.page.keyboard.press("Tab")
    assert controls.evaluate_all("all => all.length > 20 && all.every(el => el.reached)")


def test_a_link_gives_a_new_visitor_the_same_numbers_and_curves(visitor, browser):
    visitor.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visitor.tab("Zero-sum game")
    visitor.choose("Example", "Rock, paper, scissors")
    visitor.slider("Payoff a₁₁").wait_for()
    visitor.explorer.get_by_label("Row 2, column 3").click()
    visitor.type_into("Payoff a₂₃", "-1/3")
    visitor.slider("Memory depth n").press("ArrowLeft")
    visitor.pause()
    link = visitor.link()
    visitor.explorer.get_by_text("Copied.").wait_for()
    assert visitor.page.evaluate("navigator.clipboard.readText()") == link
    assert tw.from_link(link).system.game.payoff[1, 2] == -1 / 3
    with Visitor(browser, link) as reader:
        reader.until(lambda: reader.explorer.get_by_label("Row 2, column 3").count())
        reader.settle()
        assert reader.cards() == visitor.cards()
        assert _paths(reader) == _paths(visitor)
        assert "Scissors" in reader.pictures()
        assert reader.errors == []
    with Visitor(browser, link[:-4]) as reader:
        assert "damaged" in reader.words()
        assert reader.page.url == link[:-4]
        assert reader.cards()[0] == "0.5924"


def _paths(visitor):
    return sorted(re.findall(r' d="[^"]*"', visitor.pictures()))


def test_every_export_downloads_and_opens(visitor, capsys, monkeypatch):
    download = visitor.download
    visitor.pause()
    visitor.button("Figure").click()
    assert download("PDF").startswith(b"%PDF")
    assert ElementTree.fromstring(download("SVG")).tag.endswith("svg")
    assert Image.open(io.BytesIO(download("PNG"))).width > 4_000
    data = pd.read_csv(io.BytesIO(download("Data")), index_col="quantity")
    assert signed(data.value["exact W"]) == visitor.cards()[0]
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
    exec(download("Code").decode(), {})
    simulated = float(re.search("Simulated, player 1: (.*)", capsys.readouterr().out)[1])
    assert visitor.cards()[1].startswith(signed(simulated))


def test_tables_are_uploaded_and_pasted_and_a_bad_one_changes_nothing(visitor, tmp_path):
    def upload(path):
        visitor.explorer.get_by_label("Upload a table").set_input_files(path)

    visitor.tab("Zero-sum game")
    visitor.pause()
    visitor.button("Your own table…").click()
    upload(TABLES / "markup-labels.csv")
    visitor.explorer.locator(".tw-preview").get_by_text("<b>Left</b>").wait_for()
    visitor.button("Use this table").click()
    visitor.until(lambda: not visitor.button("Read").count())
    visitor.button("Your own table…").click()
    b = tw.tsetlin_krylov
    uploaded = signed(tw.System(tw.read_game(TABLES / "plain.csv"), b(2, 5), b(3, 5)).payoff())
    visitor.until(lambda: visitor.cards()[0] == uploaded)
    for label in ("<b>Left</b>", "$5 bet^", "=1+1", "R&D", "_down"):
        assert visitor.explorer.locator(".tw-matrix").get_by_text(label, exact=True).count() == 1
        assert label in visitor.explorer.locator(".tw-panels").text_content()

    (tmp_path / "huge.csv").write_bytes(b"0.1,0.2\n" * 2_000_000)
    for path, message in ((TABLES / "ragged.csv", "ow 2"), (tmp_path / "huge.csv", "1 MB")):
        upload(path)
        visitor.until(lambda message=message: message in visitor.errors_shown())
        assert visitor.cards()[0] == uploaded

    visitor.explorer.get_by_label("Or paste a table").fill("0,2\t0,8\n0,4\t0,2")
    visitor.button("Read").click()
    visitor.button("Use this table").click()
    visitor.until(lambda: visitor.cards()[2] == "0.2928")

    visitor.button("Your own table…").click()
    upload(TABLES / "pairs.csv")
    visitor.button("Rescale it to fit").click()
    visitor.button("Open it in “Any game”").click()
    visitor.slider("Noise").wait_for()
    assert visitor.explorer.get_by_label("Player 2, row 1, column 2").input_value() == "1"


def test_a_fast_drag_in_a_slow_browser_ends_on_the_right_picture(visitor):
    visitor.play_to_end()
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    count = "() => { window.changes = 0; new MutationObserver(() => window.changes++)"
    count += ".observe(document.querySelector('.tw-card'), {childList: true}) }"
    visitor.page.evaluate(count)
    handle = visitor.slider("Win probability p₂").bounding_box()
    mouse, y = visitor.page.mouse, handle["y"] + 7
    mouse.move(handle["x"] + 0.6 * handle["width"], y)
    mouse.down()
    for x in (20, 280, 30, 115):
        mouse.move(x, y, steps=25)
    mouse.up()
    at_release = visitor.page.evaluate("window.changes")
    visitor.settle()
    assert visitor.page.evaluate("window.changes") - at_release <= 4
    shown = float(visitor.explorer.get_by_label("Win probability p₂, typed").input_value())
    assert 0.3 < shown < 0.45
    assert visitor.cards()[0] == exact([0.8, shown])


def test_a_hidden_tab_stands_still(visitor):
    def plays():
        return int(visitor.progress().split()[-2].replace(",", ""))

    visitor.type_into("Plays per second", 100)
    visitor.button("Restart").click()
    visitor.until(lambda: plays() < 500)
    before = plays()
    visitor.tab("Collective")
    visitor.page.wait_for_timeout(3_000)
    visitor.tab("One automaton")
    after = plays()
    assert after - before < 250
    visitor.until(lambda: plays() > after)


def test_typing_replaces_a_cell_and_looking_changes_none(visitor):
    def cells():
        return visitor.explorer.locator(".tw-cell").evaluate_all("all => all.map(el => el.value)")

    keyboard = visitor.page.keyboard
    visitor.tab("Zero-sum game")
    visitor.field("Row 1, column 1").click()
    keyboard.type("0.9\n0.375\n")
    for name, text in (("Row 1, column 2", "0.125"), ("Row 2, column 1", "0.004")):
        visitor.field(name).click()
        keyboard.type(text)
    for name in ("Row 2, column 2", "Row 1, column 2", "Row 2, column 1"):
        visitor.field(name).click()
    visitor.pause()
    assert cells() == ["0.375", "0.125", "0.004", "0.8"]
    visitor.page.reload()
    visitor.ready()
    assert cells() == ["0.375", "0.125", "0.004", "0.8"]


def test_the_address_keeps_the_view_and_drops_the_token(browser, server):
    with Visitor(browser, f"{server.url}?token=secret&theme=dark") as visitor:
        visitor.type_into("Win probability p₂", "1/3")
        visitor.pause()
        visitor.until(lambda: tw.from_link(visitor.page.url).system.game.win[1] == 1 / 3)
        assert "secret" not in visitor.page.url
        assert "theme=dark" in visitor.page.url


def test_only_the_preheated_kernel_remains_when_the_visitors_have_left(visitor, server):
    visitor.page.close()
    assert wait_for(lambda: len(server.kernels()) == 1, 30, "the kernels to end")
