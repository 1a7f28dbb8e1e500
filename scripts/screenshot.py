"""`python -m scripts.screenshot` takes the README's picture of the real dashboard."""

from tests.harness import ROOT, Visitor, chromium
from tests.servers import dashboard_server
from tsetlin_widgets import presets
from tsetlin_widgets.widgets.experiment import Experiment
from tsetlin_widgets.widgets.playback import Moment

link = Experiment(presets.PRESETS[0].tab, Moment(100_000, playing=False)).link_value()
with dashboard_server("--preheat=0") as server, chromium() as browser:
    visitor = Visitor(browser, f"{server.url}?s={link}", device_scale_factor=1.5)
    visitor.settle()
    visitor.page.screenshot(path=ROOT / "docs" / "dashboard.png")
