"""The exported HTML file, opened with no server and no network."""

import pytest

import tsetlin_widgets as tw
from tests.harness import Visitor
from tsetlin_widgets.plots.style import signed


def opened(browser, content, folder):
    assert len(content) < 3_000_000
    (folder / "page.html").write_bytes(content)
    reader, asked = Visitor(browser, offline=True), []
    reader.page.on("request", lambda request: asked.append(request.url))
    reader.page.goto((folder / "page.html").as_uri())
    reader.explorer.locator(".tw-panels path").first.wait_for(state="attached")
    assert [url for url in asked if not url.startswith(("file:", "blob:"))] == []
    return reader


def test_the_button_gives_a_page_with_the_same_digits_and_each_depths_w(visitor, browser, tmp_path):
    visitor.type_into("Win probability p₂", "1/3")
    visitor.pause()
    system = tw.System(tw.medium(win=[0.8, 1 / 3]), tw.linear(2, 5))
    with opened(browser, visitor.download("HTML"), tmp_path) as reader:
        assert reader.cards() == visitor.cards()
        link = reader.page.get_by_role("link", name="Open the live view").get_attribute("href")
        assert tw.from_link(link).system == system
        plays = tw.from_link(link).run.plays
        for depth in range(1, 13):
            reader.slider("Memory depth n").fill(str(depth))
            reader.explorer.get_by_text(f"Exact W({depth})").wait_for()
            run = system.at_depth(depth).simulate(plays, runs=12, seed=1)
            assert reader.cards()[0] == signed(run.system.payoff())
            assert reader.cards()[1].startswith(signed(run.payoff().mean()))
        reader.button("Replay").click()
        reader.until(lambda: reader.progress() == "12 runs of 1 play")
        reader.until(lambda: reader.progress() == "12 runs of 100,000 plays")
        assert reader.errors == []


@pytest.mark.parametrize("labels", [["</script><b>", "$x^$"]])
def test_labels_stay_text_and_a_scheme_has_no_depth_slider(browser, tmp_path, labels):
    system = tw.System(tw.medium(win=[0.8, 0.6], labels=labels), tw.reward_inaction(2, 0.1))
    with opened(browser, tw.explore(system).export("html"), tmp_path) as reader:
        assert reader.slider("Memory depth n").count() == 0
        assert "$x^$" in reader.explorer.locator(".tw-panels").text_content()
        assert reader.errors == []
