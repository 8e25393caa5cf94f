import random

from hub.core.solver import Solving
from hub.games.map.rules import MapView


def dsatur(view: MapView, chance: random.Random) -> Solving:
    while blank := [region for region in view.regions if not view.color(region)]:
        region = min(blank, key=lambda region: len(view.free_colors(region)))
        if not view.free_colors(region):
            break
        yield view.paint(region, view.free_colors(region)[0])
    return None
