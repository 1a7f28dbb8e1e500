"""The page against a record of what was entered. WALK_MOVES, WALK_LINKS and WALK_SEED vary it."""

import os
import random

import pytest

import tsetlin_widgets as tw
from tests.browser.records import RECORDS
from tests.browser.records.record import Number
from tests.browser.walk import Walker, examples, number_in
from tests.harness import PHONE, Visitor
from tests.stand_in import paused

MOVES, LINKS = int(os.environ.get("WALK_MOVES", 80)), int(os.environ.get("WALK_LINKS", 5))
SEED = os.environ.get("WALK_SEED", "")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_the_page_always_holds_what_was_entered(browser, server, device):
    with Visitor(browser, server.url, **device) as visitor:
        assert visitor.tabs() == list(RECORDS)
        walker = Walker(visitor, random.Random(f"{SEED}{bool(device)}"), touch=bool(device))
        walker.walk(MOVES)
        assert walker.compared > MOVES / 10
        assert visitor.errors == []


def test_every_example_opens_with_its_settings(visitor):
    walker = Walker(visitor, random.Random(SEED))
    for walker.title, record in RECORDS.items():
        visitor.tab(walker.title)
        for example in reversed(examples(walker.title)):
            visitor.choose("Example", example.name)
            walker.records[walker.title] = record(example)
            walker.check()


def random_link(title, chance):
    """A link made without a browser, and the record of what it holds."""
    example = chance.choice(examples(title))
    record, page = RECORDS[title](example), paused(tw.explore(example.name), chance.randrange(900))
    for _ in range(8):
        name, kind = chance.choice(list(record.controls().items()))
        value = chance.choice(kind.texts if isinstance(kind, Number) else kind or [False, True])
        page.gesture(name, typed=value, chosen=value, ticked=value).paint(most=2)
        record.touch(name)
        record.enter(name, number_in(value) if isinstance(kind, Number) else value)
    link = page.explorer.link()
    page.explorer.close()
    return link.partition("?")[2], record


def test_random_links_open_with_the_settings_that_they_hold(visitor, server):
    walker = Walker(visitor, chance := random.Random(f"links{SEED}"))
    for number in range(LINKS):
        walker.title = list(RECORDS)[number % len(RECORDS)]
        query, record = random_link(walker.title, chance)
        visitor.page.goto(f"{server.url}?{query}")
        walker.arrive({walker.title: record})
