"""Two to four solvers side by side, on one scenario and seed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hub.core.i18n import _

if TYPE_CHECKING:
    from collections.abc import Sequence

    from hub.core.match import AnyMatch
    from hub.core.solver import Solver
    from hub.ui.app import HubApp


def open_race(app: HubApp, match: AnyMatch) -> None:
    """Ask who runs, and race them from the start of this match, which is left as it is."""
    from hub.ui.race.lineup import FEWEST, Lineup
    from hub.ui.race.screen import RaceScreen

    def start(solvers: Sequence[Solver]) -> None:
        app.push_screen(RaceScreen(app, match, solvers))

    if len(app.access.solvers(match.game)) < FEWEST:
        app.warn(_("This game has too few solvers for a race."))
    else:
        app.push_screen(Lineup(app, match.game, start))
