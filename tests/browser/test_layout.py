"""Every tab on a laptop, a small projector and a phone. JupyterLab's are in test_lab.py."""

import pytest

from tests.browser.layout import assert_fits, assert_tidy
from tests.harness import LAPTOP, PHONE, PROJECTOR, Visitor

IN_VIEW = """el => {
  const box = el.getBoundingClientRect();
  const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  return box.top >= 0 && box.bottom <= innerHeight + 1 && el.contains(top);
}"""


@pytest.mark.parametrize("screen", [LAPTOP, PROJECTOR], ids=["laptop", "projector"])
def test_every_example_of_every_tab_fits(browser, server, screen):
    with Visitor(browser, server.url, screen) as visitor:
        for title in visitor.tabs():
            visitor.tab(title)
            visitor.pause()
            for example in (
                visitor.explorer.get_by_label("Example").locator("option").all_inner_texts()
            ):
                visitor.choose("Example", example)
                visitor.settle(pace=100)
                assert_fits(visitor.page.locator(".tw-dashboard"), screen["height"])
                assert (
                    visitor.page.locator(".tw-sidebar").evaluate(
                        "el => el.scrollHeight - el.clientHeight"
                    )
                    <= 1
                ), example


@pytest.fixture
def phone(browser, server):
    with Visitor(browser, server.url, **PHONE) as visitor:
        yield visitor
        assert visitor.errors == []


def test_on_a_phone_the_numbers_and_a_picture_stay_in_view_of_every_control(phone):
    for title in phone.tabs():
        phone.tab(title)
        assert_tidy(phone.page.locator(".tw-dashboard"))
        for handle in phone.explorer.get_by_role("slider").all():
            handle.evaluate("el => (el.scrollIntoView({block: 'nearest'}), el.focus())")
            assert handle.bounding_box()["height"] >= 28
            for part in (
                handle,
                phone.explorer.locator(".tw-cards"),
                phone.explorer.locator(".tw-panels"),
            ):
                assert part.evaluate(IN_VIEW), (title, handle.get_attribute("aria-label"))


def test_on_a_phone_a_control_brings_up_its_picture_and_its_error(phone):
    def picture(name):
        return phone.explorer.locator(f"[data-picture={name}]")

    # The opening picture is a laptop's, until the kernel has heard how much room there is.
    phone.explorer.locator(".tw-strip").wait_for()
    phone.type_into("Runs", 3)
    phone.until(lambda: picture("convergence").evaluate(IN_VIEW))
    phone.button("Win").tap()
    phone.until(lambda: picture("state_graph").evaluate(IN_VIEW))
    assert phone.button("Win").evaluate(IN_VIEW)
    phone.button("Figure").tap()
    phone.until(lambda: phone.button("PDF").evaluate(IN_VIEW))
    phone.type_into("Horizon", "1.5")
    phone.until(lambda: phone.explorer.locator(".tw-sidebar .tw-error").evaluate(IN_VIEW))


def test_it_follows_the_devices_dark_setting(visitor):
    def paper():
        return visitor.page.locator(".tw-dashboard").evaluate(
            "el => getComputedStyle(el).backgroundColor"
        )

    assert paper() == "rgb(255, 255, 255)"
    visitor.page.emulate_media(color_scheme="dark")
    visitor.until(lambda: paper() == "rgb(17, 17, 17)")
