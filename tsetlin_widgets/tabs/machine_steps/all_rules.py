"""Every rule of the machine, in a list that scrolls and lies over the picture of the rules."""

from html import escape
from typing import Any

from ...plots.panels.machine_rules import MachineRules, with_sign
from ...plots.plot import Plot
from ...widgets.controls import Button, Form, element

_KEY = "all rules"


def toggle(label: str) -> Button:
    def act(host: Any) -> None:
        host.form.notes[_KEY] = not host.form.notes.get(_KEY)

    return Button(label, act, _KEY, data_shows=MachineRules.function)


def listing(plot: Plot, form: Form) -> str:
    if plot.function != MachineRules.function:
        return ""
    if not form.notes.get(_KEY):
        # Its place is kept, or opening it would rebuild the page and lose a phone's picture.
        return element("div", class_="tw-listing", hidden="")
    shown: Any = plot
    lines = [toggle("Close").html(form)]
    for name, rules in shown.classes:
        lines.append(element("p", element("b", escape(name) + " (no rules yet)" * (not rules))))
        for rule in rules:
            text = rule.text + " (never true)" * (not rule.can_fire)
            cells = "●" * rule.fires, with_sign(rule.votes), escape(text)
            lines.append(element("div", "".join(element("span", own) for own in cells)))
    about = {"role": "region", "aria_label": "All the rules", "tabindex": 0, "data_key": "listing"}
    return element("div", "".join(lines), class_="tw-listing", **about)
