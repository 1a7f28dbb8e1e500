"""`python -m scripts.screenshot` takes the README's picture of the real dashboard."""

from tests.harness import ROOT, Visitor, chromium
from tests.servers import dashboard_server
from tsetlin_widgets import links, presets

view = links.View(presets.PRESETS[0].setup, plays=100_000, playing=False)
with dashboard_server("--preheat=0") as server, chromium() as browser:
    visitor = Visitor(browser, f"{server.url}?s={links.encode(view)}", device_scale_factor=1.5)
    visitor.settle()
    visitor.page.screenshot(path=ROOT / "docs" / "dashboard.png")
