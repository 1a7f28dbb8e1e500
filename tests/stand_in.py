"""A stand-in for the page, which speaks an explorer's protocol without a browser."""

import html
import itertools
import re
from html.parser import HTMLParser

from tsetlin_widgets.widgets.playback import Moment
from tsetlin_widgets.widgets.tab import MAX_SPEED

_views = itertools.count()


class _Controls(HTMLParser):
    """Each control's attributes by its accessible name, with a menu's `options`."""

    def __init__(self, markup):
        super().__init__()
        self.named, self._open = {}, None
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        own = {"tag": tag, **dict(attributes)}
        if tag == "option":
            self._open.setdefault("options", []).append(own["value"])
        elif tag in ("input", "select", "button", "textarea"):
            self._open = own
            if "aria-label" in own:
                self.named[own["aria-label"]] = own

    def handle_data(self, text):
        if self._open and self._open["tag"] == "button":
            self.named[text], self._open = self._open, None


class StandIn:
    def __init__(self, explorer, link=None, address="http://localhost:8866/", **room):
        self.explorer, self.parts, self.descriptions, self.links = explorer, {}, {}, {}
        self.frames, self.others, self.unpainted = [], [], []
        self.view, self._gestures = f"view {next(_views)}", itertools.count(1)
        explorer.send = self._receive
        arrival = {
            "links": [link] if isinstance(link, str) else link or [],
            "address": address,
            "served": True,
        }
        self.say(hello={"width": 1040, **room, **arrival})

    def say(self, buffers=(), **message):
        self.explorer._receive(None, {"view": self.view, **message}, list(buffers))

    def _receive(self, message, buffers=None):
        if "frame" not in message:
            self.others.append((message, buffers))
            return
        if "skeleton" in message:
            self.parts, self.descriptions = {}, {}
        self.parts.update(message["parts"])
        self.descriptions.update(message["descriptions"])
        self.links.update(message.get("links", ()))
        self.frames.append(message)
        self.unpainted.append(message["frame"])

    def paint(self, most=100_000):
        """Acknowledge frames until none comes, `most` have, or they only play on at a set speed."""
        for _ in range(most):
            if not self.unpainted:
                break
            self.say(painted=self.unpainted.pop(0))
            experiment = self.explorer.live.experiment
            results, paced = experiment.results(), experiment.tab.speed < MAX_SPEED
            if (
                paced
                and experiment.playback.playing
                and not (results.behind or results.analysis.pending)
            ):
                break
        return self

    def text(self, part):
        return _text(self.parts[part])

    def errors(self):
        beside_controls = re.findall(r'class="tw-error"[^>]*>(.*?)</p>', self.parts["controls"])
        return _text(" ".join([*beside_controls, self.parts["error"]]))

    def cards(self):
        cards = (own for name, own in sorted(self.parts.items()) if name.startswith("card"))
        return [html.unescape(re.search('title="[^"]*">([^<]*)', own)[1]) for own in cards]

    def pictures(self):
        return "".join(markup for name, markup in sorted(self.parts.items()) if "." in name)

    def controls(self):
        parts = (self.parts.get(name, "") for name in ("tabs", "controls", "offers", "over0"))
        return _Controls("".join(parts)).named

    def __getitem__(self, label):
        """What a control shows. For a slider that is the text in its field."""
        controls = self.controls()
        return controls.get(f"{label}, typed", controls[label])["data-value"]

    def __contains__(self, label):
        return label in self.controls()

    def gesture(self, label, buffers=(), **what):
        control = self.controls()[label]["data-control"]
        self.say(buffers, gesture={"number": next(self._gestures), "control": control, **what})
        return self

    def set(self, label, value):
        """Type into a field, choose from a menu, or tick a box."""
        control = self.controls()[label]
        if control["tag"] == "select":
            assert value in control["options"]
            return self.gesture(label, chosen=value).paint()
        if control["type"] == "checkbox":
            return self.gesture(label, ticked=value).paint()
        return self.gesture(label, typed=str(value)).paint()

    def click(self, label):
        return self.gesture(label).paint()

    def paste(self, table):
        if "Read" not in self:
            self.click("Your own table…")
        return self.gesture("Read", typed=table).paint()


def _text(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def paused(explorer, plays=1_000, **options):
    explorer.live.pause()
    explorer.live.experiment.go_to(Moment(plays, False))
    return StandIn(explorer, **options).paint()
