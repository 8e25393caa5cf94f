"""The `Game` for map coloring."""

from collections.abc import Mapping, Sequence
from typing import Any

from hub.core.durations import clock
from hub.core.game import Appraisal, Game, Option
from hub.core.i18n import N_, _, ngettext
from hub.core.par import Par
from hub.core.solver import Work
from hub.core.state import Move, Status
from hub.games.map.appraise import appraise
from hub.games.map.formats.dimacs import DIMACS
from hub.games.map.formats.edge_list import EDGE_LIST
from hub.games.map.formats.geojson import GEOJSON
from hub.games.map.formats.matrix import MATRIX
from hub.games.map.formats.topojson import TOPOJSON
from hub.games.map.generate import RULES, puzzle
from hub.games.map.par import COLORS, par_of
from hub.games.map.rules import MapState
from hub.games.map.scenario import MapScenario
from hub.games.map.solvers.registry import SOLVERS

TEMPLATE = """\
game = "map"
title = "My map"

# How many colors may be used. Remove
# it to play for the fewest.
colors = 4

# A character for each region, and "."
# for sea. Regions that touch are
# neighbors.
grid = '''
.NNNNNNNN...
WWNNNNNNEE..
WWWOOOOEEE..
WWWOOOOEEE.I
WWSSSSSSEE.I
.SSSSSSSS...
'''

[legend]
N = "North"
S = "South"
E = "East"
W = "West"
O = "Old Town"
I = "Island"

# Optional: colors that are fixed
# from the start, counted from 1.
[given]
North = 1

# Optional: labels for tight spots.
#   [short_names]
#   Island = ["Isle", "I"]

# For a map with no drawing, list the
# borders in place of grid and legend:
#
#   [neighbors]
#   North = ["East", "Old Town"]
#   "Old Town" = ["East"]
"""

_PUZZLE_TITLES = {
    "easy": N_("An easy puzzle of {regions} regions"),
    "normal": N_("A puzzle of {regions} regions"),
    "hard": N_("A hard puzzle of {regions} regions"),
}


class MapGame(Game[MapScenario, MapState]):
    name = "map"
    scenario_type = MapScenario
    rules = N_(
        "Color every region so that no two neighbors match. Touching at a corner is no border. "
        "If the map sets a number of colors, keep within it; otherwise use as few as you can. "
        "Given colors cannot change, and a puzzle has exactly one solution. In History the "
        "borders change, and the map keeps itself properly colored."
    )
    template = TEMPLATE
    budget = 10.0
    labels = {
        "steps": N_("Regions colored"),
        "used": N_("Colors"),
        "lower_bound": N_("At least"),
        "optimal": N_("Proved the fewest"),
    }
    penalty_label = N_("Colors")
    default_facts = {"lower_bound": 1, "optimal": False}
    solvers = SOLVERS
    importers = (DIMACS, TOPOJSON, GEOJSON, MATRIX, EDGE_LIST)
    options = (
        Option("regions", N_("How many regions the puzzle has, from 8 to 300."), "30"),
        Option("difficulty", N_("The deduction that it needs."), "normal", tuple(RULES)),
    )

    def deal(self, scenario: MapScenario, seed: int) -> MapScenario:
        if recipe := scenario.generate:
            keys = puzzle(recipe.regions, recipe.difficulty, seed)
            return scenario.changed(generate=None, **keys)
        return scenario

    def start(self, dealt: MapScenario, seed: int) -> MapState:
        return MapState(dealt.atlas, dealt.colors, dealt.palette_size)

    def report(self, start: MapState, end: MapState, moves: Sequence[Move]) -> dict[str, Any]:
        colored = zip(end.atlas.names, end.colors, strict=True)
        return {"coloring": {name: color for name, color in colored if color}, "used": end.used}

    def headline(self, state: MapState) -> str:
        if state.in_history:
            states = len(state.colors)
            return ngettext("{count} state", "{count} states", states).format(count=states)
        used = COLORS.text(state.used)
        return f"{used}, {clock(state.seconds)}" if state.seconds else used

    def tie_break(self, state: MapState) -> str:
        strokes = ngettext("{count:,} stroke", "{count:,} strokes", state.strokes)
        return strokes.format(count=state.strokes)

    def merit(self, state: MapState) -> tuple[int, ...] | None:
        if state.in_history or not state.outcome or state.outcome.status != Status.SOLVED:
            return None
        if state.seconds:  # The 0 puts it above every game without a clock, whatever its strokes.
            return -state.used, 0, -state.seconds, -state.strokes
        return -state.used, -state.strokes

    def par(self, dealt: MapScenario, seed: int) -> Work[Par | None]:
        return par_of(dealt)

    def appraise(self, dealt: MapScenario, seed: int) -> Work[Appraisal]:
        return appraise(dealt.atlas, dealt.colors)

    def invent(self, seed: int, options: Mapping[str, str]) -> MapScenario:
        recipe = {option.name: options[option.name] for option in self.options}
        scenario = MapScenario.read({"game": self.name, "generate": recipe})
        assert scenario.generate
        title = _(_PUZZLE_TITLES[scenario.generate.difficulty])
        title = title.format(regions=scenario.generate.regions)
        return self.deal(scenario.changed(title=title), seed)


GAME = MapGame()
