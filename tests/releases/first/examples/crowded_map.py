"""Color next the region whose neighbors show the most colors, with the lowest that fits."""

from collections.abc import Iterator

from hub.api import MapView, Move


def solve(view: MapView) -> Iterator[Move]:
    def crowding(region: int) -> tuple[int, int]:
        neighbors = view.neighbors(region)
        return len({view.color(near) for near in neighbors} - {0}), len(neighbors)

    while blank := [region for region in view.regions if not view.color(region)]:
        region = max(blank, key=crowding)
        if not (colors := view.free_colors(region)):
            return
        yield view.paint(region, colors[0])
