"""A page on a bad connection says so, and comes back by itself to the same view."""

import random
from urllib.parse import urlsplit

import pytest

import tsetlin_widgets as tw
from tests.browser.relay import Relay
from tests.harness import Visitor
from tests.servers import dashboard_server
from tsetlin_widgets.plots.style import signed


def exact(depth, second=0.6):
    return signed(tw.System(tw.medium(win=[0.8, second]), tw.linear(2, depth)).payoff())


def is_greyed(visitor):
    cards = visitor.explorer.locator(".tw-cards")
    return cards.evaluate("el => getComputedStyle(el).opacity") != "1"


def notices_the_loss(visitor):
    visitor.explorer.get_by_text("The connection is lost").wait_for(timeout=8_000)
    assert is_greyed(visitor)


def comes_back(visitor, payoff):
    visitor.explorer.locator(".tw-trouble:empty").wait_for(state="attached")
    visitor.until(lambda: visitor.cards()[:1] == [payoff] and not is_greyed(visitor), seconds=60)


@pytest.fixture
def relayed(browser, server):
    with Relay(server.url) as relay, Visitor(browser, relay.url) as visitor:
        visitor.type_into("Plays per second", 100)
        visitor.type_into("Memory depth n", 7)
        visitor.until(lambda: visitor.cards()[0] == exact(7))
        yield relay, visitor


@pytest.mark.parametrize("then_cut", [False, True], ids=["in silence", "and cut"])
def test_a_gesture_lost_in_flight_arrives_later_and_play_goes_on(relayed, then_cut):
    relay, visitor = relayed
    relay.losing = True
    visitor.slider("Memory depth n").press("ArrowLeft")
    notices_the_loss(visitor)
    visitor.type_into("Win probability p₂", 0.125)
    if then_cut:
        relay.cut()
    relay.losing = False
    comes_back(visitor, exact(6, 0.125))
    played = visitor.progress()
    visitor.until(lambda: visitor.progress() != played)
    visitor.slider("Memory depth n").press("ArrowLeft")
    visitor.until(lambda: visitor.cards()[0] == exact(5, 0.125))


def test_a_paused_page_notices_too_and_a_slow_one_does_not(relayed):
    relay, visitor = relayed
    visitor.pause()
    relay.delay = 0.3
    for _ in range(12):
        visitor.slider("Memory depth n").press("ArrowRight")
        visitor.page.wait_for_timeout(300)
        assert "lost" not in visitor.explorer.locator(".tw-trouble").inner_text()
    visitor.until(lambda: visitor.cards()[0] == exact(19))
    relay.losing = True
    notices_the_loss(visitor)


def test_single_messages_may_go_missing_either_way(browser, server):
    chance, losing = random.Random(3), []

    def relay(near):
        far = near.connect_to_server()
        for source, target in ((near, far), (far, near)):
            source.on_message(
                lambda message, to=target: (losing and chance.random() < 0.25) or to.send(message)
            )

    with Visitor(browser) as visitor:
        visitor.page.route_web_socket("**/channels*", relay)
        visitor.page.goto(server.url)
        visitor.ready()
        visitor.pause()
        visitor.button("Restart").click()
        losing.append(True)
        for depth in range(2, 12):
            visitor.type_into("Memory depth n", depth)
            visitor.button("Step").click()
        losing.clear()
        comes_back(visitor, exact(11))
        visitor.until(lambda: visitor.progress() == "12 runs of 10 plays")


def test_after_a_restart_of_the_server_it_comes_back_in_a_new_kernel(browser, server):
    with (
        dashboard_server() as first,
        Relay(first.url) as relay,
        Visitor(browser, relay.url) as visitor,
    ):
        visitor.tab("Collective")
        visitor.type_into("Voters", 13)
        visitor.tab("One automaton")
        visitor.type_into("Memory depth n", 7)
        visitor.pause()
        progress = visitor.progress()
        first.process.kill()
        notices_the_loss(visitor)
        visitor.type_into("Memory depth n", 2)
        relay.port = urlsplit(server.url).port
        visitor.page.wait_for_event("load")
        comes_back(visitor, exact(2))
        visitor.until(lambda: visitor.progress() == progress)
        visitor.tab("Collective")
        assert visitor.field("Voters").input_value() == "13"


def test_a_slow_reload_keeps_what_the_address_did_not_have_yet(visitor):
    def delay(route):
        visitor.page.wait_for_timeout(800)
        route.continue_()

    visitor.pause()
    visitor.page.route(lambda address: "?s=" in address, delay)
    visitor.type_into("Runs", 3)
    visitor.until(lambda: visitor.progress().startswith("3 runs"))
    visitor.type_into("Runs", 13)
    visitor.page.reload()
    visitor.ready()
    visitor.until(lambda: visitor.field("Runs").input_value() == "13", seconds=10)
