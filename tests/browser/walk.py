"""A person who does anything to the page, and knows what it should then show."""

import copy
import time
from fractions import Fraction

import numpy as np

import tsetlin_widgets as tw
from tests.browser.records import RECORDS
from tests.browser.records.record import UNITS, Number

# Where a drag or a tap leaves a handle or a box is for the browser to say.
WATCH_INPUT = """addEventListener("input", ({ target }) => {
  window.lastInput = target.type === "checkbox" ? target.checked : target.valueAsNumber;
}, true)"""
READ_PAGE = """explorer => ({
  controls: Object.fromEntries([...explorer.querySelectorAll("[aria-label]:is(input, select)")]
    .filter(el => el.type !== "range")
    .map(el => [el.ariaLabel.replace(/, typed$/, ""),
      el.type === "checkbox" ? el.checked : el.value])),
  payoff: explorer.querySelector(".tw-value")?.title
    || explorer.querySelector(".tw-value")?.innerText,
  note: explorer.querySelector(".tw-note")?.innerText,
})"""


def number_in(text):
    if text.endswith("%"):
        return number_in(text[:-1]) / 100
    return int(text) if text.isdigit() else float(Fraction(text.replace(",", ".")))


def examples(title):
    return [preset for preset in tw.presets.EXAMPLES if preset.tab.title == title]


class Walker:
    def __init__(self, visitor, chance, touch=False):
        self.visitor, self.page, self.chance, self.touch = visitor, visitor.page, chance, touch
        self.page.add_init_script(WATCH_INPUT)
        self.page.evaluate(WATCH_INPUT)
        self.title, self.records, self.log, self.compared = next(iter(RECORDS)), {}, [], 0

    @property
    def record(self):
        if self.title not in self.records:
            self.records[self.title] = RECORDS[self.title](examples(self.title)[0])
        return self.records[self.title]

    def walk(self, moves):
        """Some moves come at once, and some at a human pace."""
        weights = {self.use_control: 30, self.pick_example: 2, self.change_tab: 3, self.paste: 1}
        weights |= {self.press: 2, self.undo: 1, self.reload: 0.5, self.open_link: 0.5}
        for _ in range(moves):
            self.chance.choices(list(weights), weights.values())[0]()
            if self.chance.random() < 0.5:
                self.page.wait_for_timeout(self.chance.choice([0, 40, 250]))
                self.check()
        self.check()

    def check(self):
        self.leave_field()
        deadline = time.monotonic() + 30
        while (fault := self.fault()) and time.monotonic() < deadline:
            self.page.wait_for_timeout(30)
        assert not fault, f"{fault} after {self.log[-8:]}"

    def fault(self):
        page, record = self.visitor.explorer.evaluate(READ_PAGE), self.record
        for name, kind in record.controls().items():
            shown, expected = page["controls"].get(name), record.shown(name)
            # A fraction stays as typed until the kernel has answered.
            if isinstance(kind, Number) and shown and not set(shown) & set("/%"):
                shown = 10**9 if shown == "max" else float(shown.replace(",", ""))
                shown = expected if abs(shown - expected) < 1e-14 else shown
            if shown != expected:
                return f"{name} shows {shown!r}, not {expected!r}"
        if page["payoff"] in ("…", None):
            return "W is pending"
        if page["payoff"] == "—":
            return "W is missing" * record.is_small()
        self.compared += 1
        record.note = page["note"]
        shown, expected = float(page["payoff"].replace("−", "-")), record.payoff()
        return f"W is {shown}, not {expected}" * (not abs(shown - expected) < 1e-7)

    def tap(self, element):
        element.evaluate("el => el.scrollIntoView({block: 'nearest'})")
        element.tap() if self.touch else element.click()

    def leave_field(self):
        self.page.evaluate("document.activeElement.blur()")

    def use_control(self):
        controls = self.record.controls()
        # A matrix has many cells, which must not crowd out the other controls.
        weights = [0.25 if ", column" in name else 1 for name in controls]
        ((name, kind),) = self.chance.choices(list(controls.items()), weights)
        if isinstance(kind, list):
            self.leave_field()
            self.note(name, value := self.chance.choice(kind))
            self.visitor.choose(name, value)
        elif kind is None:
            self.by_pointer(name, bool, lambda: self.tap(self.visitor.explorer.get_by_label(name)))
        elif kind.at and self.chance.random() < 0.4:
            self.by_pointer(name, kind.at, lambda: self.drag(name, kind.reach))
        else:
            self.type(name, kind)

    def note(self, name, value):
        self.log.append((self.title, name, value))
        self.record.enter(name, value)

    def type(self, name, kind):
        field, keyboard = self.visitor.field(name), self.page.keyboard
        if field.evaluate("el => el === document.activeElement"):
            self.leave_field()
        # An error that comes or goes may move the field from under the finger.
        while not field.evaluate("el => el === document.activeElement"):
            self.tap(field)
        self.record.touch(name)
        what = self.chance.random()
        if what < 0.1:
            self.log.append((self.title, name, "only looked"))
        elif what < 0.2:
            self.log.append((self.title, name, kind.refused))
            keyboard.type(f"{kind.refused}\n")
            self.visitor.until(lambda: f"{name} cannot be" in self.visitor.errors_shown())
            self.visitor.button("Step").press("Enter")
            self.visitor.until(lambda: "cannot be" not in self.visitor.errors_shown())
        else:
            for ending in self.chance.choice([["\n"], [""], ["\n", "\n"], ["\n", ""]]):
                text = self.chance.choice(kind.texts)
                keyboard.type(text + ending, delay=self.chance.choice([0, 0, 30]))
                self.note(name, number_in(text))

    def by_pointer(self, name, value_at, act):
        self.leave_field()
        self.page.evaluate("window.lastInput = null")
        act()
        if (position := self.page.evaluate("window.lastInput")) is not None:
            self.note(name, value_at(position))

    def drag(self, name, reach):
        """Aiming takes a page that has stopped moving."""
        self.check()
        handle = self.visitor.slider(name)
        handle.evaluate("el => el.scrollIntoView({block: 'nearest'})")
        # A menu shows its choice before the answer comes, which may make this slider anew.
        box, mouse = self.visitor.until(handle.bounding_box), self.page.mouse
        y = box["y"] + box["height"] / 2
        first, last = (
            box["x"] + 8 + self.chance.uniform(0, reach) * (box["width"] - 16) for _ in "ab"
        )
        if self.touch:
            self.page.touchscreen.tap(last, y)
        else:
            mouse.move(first, y)
            mouse.down()
            mouse.move(last, y, steps=self.chance.choice([1, 6]))
            mouse.up()

    def pick_example(self):
        self.leave_field()
        example = self.chance.choice(examples(self.title))
        self.log.append((self.title, "Example", example.name))
        self.visitor.choose("Example", example.name)
        self.records[self.title] = RECORDS[self.title](example)

    def change_tab(self):
        self.title = self.chance.choice(list(RECORDS))
        self.log.append((self.title, "tab", ""))
        self.visitor.tab(self.title)

    def press(self):
        name = self.chance.choice(["Step", "Restart"])
        self.log.append((self.title, name, ""))
        self.tap(self.visitor.button(name))

    def undo(self):
        self.leave_field()
        before = copy.deepcopy(self.record)
        self.visitor.type_into("Seed", self.chance.randrange(10**6, 10**7))
        self.log.append((self.title, "Undo", ""))
        self.visitor.button("Undo").press("Enter")
        self.records[self.title] = before

    def paste(self):
        record, visitor = self.record, self.visitor
        if not hasattr(record, "paste"):
            return
        self.check()
        shape = (self.chance.randint(2, 3), self.chance.randint(2, 4), record.tables)
        texts = np.array(
            self.chance.choices(["0.1", "0.125", "0.004", "1/3"], k=np.prod(shape))
        ).reshape(shape)
        table = "\n".join(
            "\t".join(own[0] if len(own) == 1 else f"({own[0]}, {own[1]})" for own in row)
            for row in texts
        )
        self.log.append((self.title, "paste", table))
        self.tap(visitor.button("Your own table…"))
        visitor.explorer.get_by_label("Or paste a table").fill(table)
        self.tap(visitor.button("Read"))
        self.tap(visitor.button("Use this table"))
        slope, offset = UNITS[record.values["Cells are"]]
        record.paste((np.vectorize(number_in)(texts).transpose(2, 0, 1) - offset) / slope)
        self.check()

    def reload(self):
        self.leave_field()
        self.log.append((self.title, "reload", ""))
        self.page.reload()
        self.arrive(self.records)

    def open_link(self):
        self.check()
        self.log.append((self.title, "link", ""))
        self.page.goto(self.visitor.link())
        self.arrive({self.title: self.record})

    def arrive(self, records):
        self.records = records
        for record in records.values():
            record.chosen = (0, 0, 0)
        self.visitor.ready()
        self.check()
