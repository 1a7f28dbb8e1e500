"""A stand-in for the page, which speaks an explorer's frame protocol without a browser."""

import html
import re

import ipywidgets as widgets

from tsetlin_widgets.widgets.controls import is_hidden


class StandIn:
    def __init__(self, explorer, link=None, width=1040, address="http://localhost:8866/"):
        self.explorer, self.parts, self.descriptions = explorer, {}, {}
        self.frames, self.others, self.unpainted = [], [], []
        explorer.stage.send = self._receive
        self.say(hello=True, link=link, width=width, address=address, voila=True)

    def say(self, **message):
        self.explorer.stage._receive(None, message, [])

    def _receive(self, message, buffers=None):
        if "frame" not in message:
            self.others.append((message, buffers))
            return
        if "skeleton" in message:
            self.parts, self.descriptions = {}, {}
        self.parts.update(message["parts"])
        self.descriptions.update(message["descriptions"])
        self.frames.append(message)
        self.unpainted.append(message["frame"])

    def paint(self, most=100_000):
        """Acknowledge frames until none comes, or `most` have."""
        for _ in range(most):
            if not self.unpainted:
                break
            self.say(painted=self.unpainted.pop(0))
        return self

    def text(self, part):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.parts[part])).split())

    def cards(self):
        values = (re.search('title="[^"]*">([^<]*)', self.parts[f"card{n}"]) for n in range(4))
        return [html.unescape(value[1]) for value in values]

    def pictures(self):
        return "".join(markup for name, markup in sorted(self.parts.items()) if "." in name)

    def controls(self, root=None):
        """Every control on show."""
        root = root or self.explorer
        if is_hidden(root):
            return
        if isinstance(root, widgets.Box):
            for child in root.children:
                yield from self.controls(child)
        elif getattr(root, "description", ""):
            yield root

    def __getitem__(self, label):
        return next(control for control in self.controls() if control.description == label)

    def __contains__(self, label):
        return any(control.description == label for control in self.controls())

    def set(self, label, value):
        self[label].value = value
        return self.paint()

    def click(self, label):
        # `Button.click` would swallow an exception.
        for handler in self[label]._click_handlers.callbacks:
            handler(None)
        return self


def paused(explorer, plays=1_000, **options):
    explorer.transport.pause()
    explorer.go_to(plays)
    return StandIn(explorer, **options).paint()
