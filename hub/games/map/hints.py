"""The next deduction, in words."""

from dataclasses import dataclass
from itertools import count, islice

from hub.core.i18n import _
from hub.core.state import Move
from hub.games.map.atlas import Atlas
from hub.games.map.deduce import Deduction, Reasoner, Rule
from hub.games.map.rules import MapState, paint

_REASONED_REGIONS = 1000
"""On a larger map, only what the neighbors force at once is looked for."""


@dataclass(frozen=True)
class Hint:
    text: str
    region: int
    because: tuple[int, ...] = ()
    move: Move | None = None


def hints(state: MapState, colors: int) -> list[Hint]:
    """The steps that lead to the next move, on an unfinished map that may have so many colors."""
    atlas, palette = state.atlas, _palette(state, colors)
    hardest = Rule.CHAIN if len(atlas.names) <= _REASONED_REGIONS else Rule.SINGLE
    reasoner = Reasoner(atlas.neighbors, state.colors, palette)
    if fault := _mistake(state, palette, hardest) or _dead_end(state, reasoner):
        return [fault]
    options = dict(reasoner.options)
    steps: list[Deduction] = []
    for step in reasoner.steps(hardest):
        steps.append(step)
        if step.rule == Rule.SINGLE:
            return [_in_words(step, atlas, len(steps) > 1) for step in _needed(steps)]
    region = min(options, key=lambda at: (len(options[at]), -len(atlas.neighbors[at])))
    text = _(
        "Nothing is forced yet. {name} has the fewest choices, so it is a good place to go on."
    )
    return [Hint(text.format(name=atlas.shown(region)), region)]


def _palette(state: MapState, colors: int) -> set[int]:
    """The colors in use, and the lowest others. More than a region has neighbors never matter."""
    used = set(state.colors) - {0}
    colors = min(colors, len(used) + max(map(len, state.atlas.neighbors)) + 2)
    spare = (color for color in count(1) if color not in used)
    return used | set(islice(spare, max(0, colors - len(used))))


def _mistake(state: MapState, palette: set[int], hardest: Rule) -> Hint | None:
    atlas = state.atlas
    truth = Reasoner(atlas.neighbors, atlas.given, palette)
    if state.limit and truth.solves(hardest):
        for region, color in enumerate(state.colors):
            if color not in (0, truth.colors[region]):
                text = _("{name} is not {color} in the solution. Erase it.")
                text = text.format(name=atlas.shown(region), color=color)
                return Hint(text, region, (), paint(region, 0))
    for region in range(len(atlas.names)):
        if not atlas.given[region] and (others := state.clashing(region)):
            text = _("{0} and {1} are neighbors with the same color. Change one of them.")
            text = text.format(atlas.shown(region), atlas.shown(others[0]))
            return Hint(text, region, tuple(others))
    return None


def _dead_end(state: MapState, reasoner: Reasoner) -> Hint | None:
    for region, left in reasoner.options.items():
        if not left:
            text = _("The neighbors of {name} leave it no color. Change one of them.")
            near = state.atlas.neighbors[region]
            return Hint(text.format(name=state.atlas.shown(region)), region, near)
    return None


def _needed(steps: list[Deduction]) -> list[Deduction]:
    """The last step, and those that it rests on."""
    kept, involved = [], {steps[-1].region}
    for step in reversed(steps):
        if step.region in involved:
            kept.append(step)
            involved.update(step.because)
    return kept[::-1]


def _in_words(step: Deduction, atlas: Atlas, follows: bool) -> Hint:
    name, colors = atlas.shown(step.region), sorted(step.colors)
    others = list(map(atlas.shown, step.because))
    if step.rule == Rule.SINGLE:
        text = (
            _("That leaves {name} only color {color}.")
            if follows
            else _("{name} must be {color}: its neighbors have all the other colors.")
        )
        move = paint(step.region, colors[0])
        return Hint(text.format(name=name, color=colors[0]), step.region, (), move)
    if step.rule == Rule.PAIR:
        text = _(
            "{0} and {1} touch, and each is {2} or {3}, so they use up both. "
            "{name} touches them both, and can be neither."
        ).format(*others, *colors, name=name)
    else:
        text = _(
            "If {first} is not {color}, the chain {chain} forces {last} to be {color}. "
            "{name} touches both ends, so it is not {color}."
        ).format(
            first=others[0], last=others[-1], chain="-".join(others), color=colors[0], name=name
        )
    return Hint(text, step.region, step.because)
