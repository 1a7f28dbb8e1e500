"""The script and the style of the page: the little that only a browser can do."""

from pathlib import Path


def source(*names: str) -> str:
    return "\n".join((Path(__file__).parent / name).read_text("utf-8") for name in names)


SCRIPT = source("paint.js", "gestures.js", "connection.js", "address.js", "stage.js")
STYLE = source("theme.css", "layout.css", "sketch.css")
LAYOUT = (
    '<header class="tw-tabs tw-controls" data-part="tabs"></header><div class="tw-explorer">'
    '<fieldset class="tw-sidebar tw-controls" aria-label="Controls" data-part="controls">'
    '</fieldset><div class="tw-main"><p class="tw-trouble" role="status"></p>'
    '<div class="tw-stage"></div></div></div>'
)
