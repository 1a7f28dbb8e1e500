"""Drawing Krinsky's automaton of depth 3 from two states, and handing it in as a link."""

import tsetlin_widgets as tw
from tests.harness import PHONE, Visitor
from tsetlin_widgets.plots.style import signed

KRINSKY = tw.krinsky(2, 3)
PAYOFF = signed(tw.System(tw.medium(win=[0.8, 0.6]), KRINSKY).payoff())
FOCUSED = "document.activeElement.ariaLabel ?? document.activeElement.textContent"


def middle(element):
    element.wait_for()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def assert_handed_in(visitor, take_link):
    visitor.until(lambda: visitor.cards()[0] == PAYOFF)
    take_link()
    link = visitor.until(visitor.explorer.get_by_label("Link to this view").input_value)
    assert tw.from_link(link).system.players[0].behaves_like(KRINSKY)
    assert (visitor.errors, visitor.errors_shown()) == ([], "")
    return link


def test_by_pointer(visitor, browser):
    mouse = visitor.page.mouse

    def drag(state, outcome, onto, escaping=False):
        mouse.move(*middle(visitor.button(f"State {state}")))
        mouse.move(*middle(visitor.button(f"Arrow of {state} after a {outcome}")), steps=4)
        mouse.down()
        mouse.move(*middle(visitor.button(onto)), steps=4)
        if escaping:
            visitor.page.keyboard.press("Escape")
        mouse.up()

    visitor.tab("Design")
    first = middle(visitor.button("State a1"))
    drag("a1", "win", "Add a state on the left")
    drag("a2", "win", "Add a state on the left")
    drag("a3", "loss", "State a3")
    visitor.until(lambda: ">trap " in visitor.pictures())
    drag("a3", "loss", "State a2")
    drag("a2", "loss", "State b2", escaping=True)
    for name in ("State b1", "Arrow of b1 after a win", "State b3"):
        visitor.button(name).click()
    link = assert_handed_in(visitor, visitor.button("Link").click)

    assert middle(visitor.button("State a1")) == first
    name = visitor.explorer.locator("[data-picture=state_graph] text", has_text="a1")
    assert max(abs(one - other) for one, other in zip(middle(name), first, strict=True)) < 3

    with Visitor(browser, link) as reader:
        reader.until(lambda: reader.cards()[0] == PAYOFF)
        assert reader.explorer.get_by_label("Start from").input_value() == "Krinsky D, depth 3"
        assert reader.errors == []


def test_by_touch(browser, server):
    with Visitor(browser, server.url, **PHONE) as phone:
        screen = phone.context.new_cdp_session(phone.page)

        def drag(handle, onto):
            (x, y), (to_x, to_y) = (middle(phone.button(name)) for name in (handle, onto))
            for step in range(5):
                finger = {"x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4}
                kind = "touchMove" if step else "touchStart"
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
            # A finger that lifts in motion is a fling, and a browser spends the next tap on that.
            phone.page.wait_for_timeout(300)
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            phone.page.wait_for_timeout(700)

        phone.page.get_by_role("tab", name="Design").tap()
        for state in ("a2", "a3"):
            phone.button("Add a state on the left").tap()
            phone.button(f"Arrow of {state} after a win").wait_for()
        for name in ("State a2", "Arrow of a2 after a win", "State a3", "State a1"):
            assert min(phone.button(name).bounding_box()[own] for own in ("width", "height")) >= 28
            phone.button(name).tap()
            phone.page.wait_for_timeout(100)
        drag("Arrow of a1 after a win", "State a3")
        assert_handed_in(phone, phone.button("Link").tap)


def test_by_keyboard_alone(visitor):
    keyboard = visitor.page.keyboard

    def go_to(name, key="Tab"):
        for _ in range(90):
            if visitor.page.evaluate(FOCUSED) == name:
                return
            keyboard.press(key)
        raise AssertionError(f"The keyboard does not reach {name}.")

    def press(name, key="Tab"):
        visitor.page.get_by_text(name, exact=True).or_(visitor.button(name)).wait_for()
        go_to(name, key)
        keyboard.press("Enter")

    press("Design")
    for state in ("a2", "a3"):
        press("Add a state")
        visitor.button(f"State {state}").wait_for()
    go_to("a1 after a win", "Shift+Tab")
    keyboard.type("a3")
    for name in ("State a2", "Arrow of a2 after a win"):
        press(name)
    press("State a3", "Shift+Tab")
    assert_handed_in(visitor, lambda: press("Link", "Shift+Tab"))

    prompt = visitor.explorer.locator(".tw-prompt").inner_text
    visitor.button("Arrow of a2 after a loss").press("Enter")
    visitor.until(lambda: "Now choose" in prompt())
    keyboard.press("Escape")
    visitor.until(lambda: "Now choose" not in prompt())
    for pressed, then in (
        ("Remove state a2", "State a1"),
        ("Remove a1", "Remove a3"),
    ):
        visitor.button(pressed).press("Enter")
        visitor.until(lambda then=then: visitor.page.evaluate(FOCUSED) == then)
