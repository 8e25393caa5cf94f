"""History's changes in words."""

from hub.core.i18n import _, ngettext
from hub.games.map.atlas import Atlas
from hub.games.map.changes import Change
from hub.games.map.rules import MapState


def latest_change_text(state: MapState) -> str:
    """The latest change, and what it cost."""
    if not state.latest or not state.latest[0].places:
        return ""
    change, before, recolored = state.latest
    if not recolored:
        return change_text(change, before)
    cost = ngettext("{count} state changed color.", "{count} states changed color.", len(recolored))
    return f"{change_text(change, before)} {cost.format(count=len(recolored))}"


def change_text(change: Change, atlas: Atlas) -> str:
    moved, taker = change.transfer(atlas)
    loser = atlas.names[atlas.owners[moved[0]]]
    district = atlas.land.districts[moved[0]]
    if change.verb == "split":
        return (
            _("{district} breaks away from {loser}.")
            if len(moved) == 1
            else _("{district} leads {count} districts out of {loser}.")
        ).format(district=district, loser=loser, count=len(moved))
    if change.verb == "annex":
        return _("{taker} annexes {loser}.").format(taker=atlas.names[taker], loser=loser)
    text = _("{loser} hands {district} to {taker}.")
    return text.format(loser=loser, district=district, taker=atlas.names[taker])
