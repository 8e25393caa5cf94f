"""A map's par is the fewest colors that a bounded search finds. A puzzle's is a time."""

from hub.core.durations import clock
from hub.core.i18n import ngettext
from hub.core.par import Par, Unit
from hub.core.solver import Work
from hub.games.map.appraise import fewest
from hub.games.map.deduce import Reasoner, Rule
from hub.games.map.rules import MapState
from hub.games.map.scenario import MapScenario

COLORS = Unit(
    lambda state: state.used,
    lambda count: ngettext("{count} color", "{count} colors", count).format(count=count),
)
TIME = Unit(lambda state: state.seconds, clock)
SECONDS_A_REGION = 4
SECONDS_A_DEDUCTION = {Rule.SINGLE: 2, Rule.PAIR: 20, Rule.CHAIN: 45}


def par_of(dealt: MapScenario) -> Work[Par | None]:
    start = MapState(dealt.atlas, dealt.colors, dealt.palette_size)
    if start.is_timed:
        seconds = SECONDS_A_REGION * start.blank
        palette = range(1, dealt.palette_size + 1)
        for step in Reasoner(dealt.atlas.neighbors, start.colors, palette).steps():
            seconds += SECONDS_A_DEDUCTION[step.rule]
            yield None
        return Par.within(TIME, seconds, 1)
    search = yield from fewest(dealt.atlas)
    return Par(COLORS, search.upper, search.upper + 1) if search.found else None
