"""A map's par is the fewest colors that a bounded search finds."""

from hub.core.i18n import ngettext
from hub.core.par import Par, Unit
from hub.core.solver import Work
from hub.games.map.appraise import fewest
from hub.games.map.scenario import MapScenario

COLORS = Unit(
    lambda state: state.used,
    lambda count: ngettext("{count} color", "{count} colors", count).format(count=count),
)


def par_of(dealt: MapScenario) -> Work[Par | None]:
    search = yield from fewest(dealt.atlas)
    return Par(COLORS, search.upper, search.upper + 1) if search.found else None
