"""A person's table of examples, uploaded or pasted, and shown as it will be read."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ...plots.style import counted
from ...reading import ExampleTable, preview_examples
from ...widgets.controls import Button, Checkbox, Choice, Control, Group, Row, Text
from ...widgets.table_import import TableDrawer, TablePreview, shut_drawer


class ExampleImport(TableDrawer):
    placeholder = "wet, cold, weather\n1, 0, rain\n1, 1, snow"

    def __init__(self, with_table: Callable[[ExampleTable], Any]) -> None:
        super().__init__()
        self._with_table = with_table

    def preview(self, draft: dict[str, Any], notes: dict[str, Any]) -> list[Control]:
        if notes.get("read", (None,))[0] != draft:
            notes["read"] = dict(draft), preview_examples(**draft)
        seen: ExampleTable = notes["read"][1]
        shown: list[Any] = []
        if seen.rows:
            # The classes come first, where a wide table cannot push them out of sight.
            shown.append(TablePreview(seen.rows, seen.names, seen.labels, "class"))
        if seen.columns:
            options = {at: f"{at + 1}: {name[:40]}" for at, name in enumerate(seen.columns)}
            header, column = (partial(draft.__setitem__, own) for own in ("header", "class_column"))
            shown += [
                Checkbox("header", "The first row is names", seen.header, header),
                Choice("class", "Class column", seen.class_column, column, options),
            ]
        return [*shown, *map(Text, seen.skipped), self._offer(seen)]

    def _offer(self, seen: ExampleTable) -> Control:
        if seen.problem:
            return Text(seen.problem.cause, "tw-error")
        try:
            changed = self._with_table(seen)
        except ValueError as refusal:
            return Text(str(refusal), "tw-error")

        def use(host: Any) -> None:
            shut_drawer(host.form)
            host.replace(changed)

        how = (
            f"It will be read as {counted(len(seen.rows), 'example')} of "
            f"{counted(len(seen.names), 'input')}, in {len(set(seen.labels))} classes."
        )
        return Group(Text(how), Row(Button("Use this table", use, class_="tw-primary")))
