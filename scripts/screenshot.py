"""`python -m scripts.screenshot` takes the README's pictures of the real dashboard."""

import io

from PIL import Image

from tests.harness import ROOT, Visitor, chromium
from tests.servers import dashboard_server
from tsetlin_widgets import presets
from tsetlin_widgets.widgets.experiment import link_value
from tsetlin_widgets.widgets.playback import Moment

# An example for each quarter of the second picture, and the play at which it is shown.
NEWER = {
    "Six states, early and late": 10_000,
    "Noisy XOR": 100_000,
    "Stubbornness pays": 100_000,
    "Neighbours learn to agree": 300,
}
GAP = 12


def screenshot(example, plays, scale):
    link = link_value(presets.preset(example).tab, Moment(plays, playing=False))
    with Visitor(browser, f"{server.url}?s={link}", device_scale_factor=scale) as visitor:
        visitor.settle(pace=2_000)
        return Image.open(io.BytesIO(visitor.page.screenshot()))


with dashboard_server() as server, chromium() as browser:
    screenshot(presets.PRESETS[0].name, 100_000, 1.5).save(ROOT / "docs" / "dashboard.png")
    quarters = [screenshot(example, plays, 1) for example, plays in NEWER.items()]
    width, height = (side + GAP for side in quarters[0].size)
    whole = Image.new("RGB", (2 * width - GAP, 2 * height - GAP), "#8c949e")
    for number, quarter in enumerate(quarters):
        whole.paste(quarter, (number % 2 * width, number // 2 * height))
    whole.save(ROOT / "docs" / "newer-tabs.png", optimize=True)
