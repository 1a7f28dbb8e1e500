"""An upload and a paste box for a game of the user's own."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from ..reading import MAX_BYTES, NeedsRescale, parse_game
from ..setups import AnyGame, MatrixSetup, Setup, ZeroSum
from .controls import Controls, is_hidden, show


class Upload(anywidget.AnyWidget):
    """Sends one byte past the limit at most. `FileUpload` sends all, and a big file is lost
    without a word."""

    limit = traitlets.Int(MAX_BYTES).tag(sync=True)
    _esm = """
    function render({ model, el }) {
      const input = Object.assign(document.createElement("input"), { type: "file" });
      input.setAttribute("aria-label", "Upload a table");
      input.onchange = async () => {
        const content = await input.files[0].slice(0, model.get("limit") + 1).arrayBuffer();
        model.send({}, undefined, [content]);
        input.value = "";
      };
      el.append(input);
    }
    export default { render };
    """


class OwnTable:
    """`hand_over` takes a game that belongs in another explorer."""

    def __init__(self, controls: Controls, hand_over: Callable[[Setup], None]) -> None:
        self._controls, self._hand_over = controls, hand_over
        self._content: bytes | str = ""
        upload = controls.make(Upload, "tw-upload")
        upload.on_msg(lambda _, message, buffers: self.read(bytes(buffers[0])))
        paste = controls.make(
            widgets.Textarea,
            description="Or paste a table",
            rows=3,
            placeholder="0.2  0.6\n-0.4  0.8",
        )
        self._rescale = controls.button("Rescale it to fit", lambda: self.read(self._content, True))
        show(self._rescale, False)
        read = controls.button("Read", lambda: self.read(paste.value))
        panel = controls.column(upload, paste, controls.row(read, self._rescale))
        show(panel, False)
        opener = controls.button("Your own table…", lambda: show(panel, is_hidden(panel)))
        self.widget = controls.column(opener, panel)

    def read(self, content: bytes | str, rescale: bool = False) -> None:
        def edit(setup: MatrixSetup) -> Setup:
            try:
                game = parse_game(content, "payoff" if rescale else setup.cells, rescale)
            except NeedsRescale:
                self._content = content
                show(self._rescale, True)
                raise
            except ValueError as error:
                advice = str(error).replace("use cells='payoff'", "set “Cells are” to payoffs")
                raise ValueError(advice) from None
            kind: Any = ZeroSum if game.kind == "zero_sum" else AnyGame
            settings = kind.game_settings(game)
            if isinstance(setup, kind):
                clean = {"noise": 0.0} if kind is AnyGame else {}
                return replace(setup, **settings, **clean, start=None)
            self._hand_over(kind(**settings))
            return setup

        show(self._rescale, False)
        self._controls.edit(edit)
