"""The solver's result to set beside a personal best."""

from contextlib import closing, suppress
from itertools import count

from hub.core.match import AnyMatch
from hub.storage.files import CannotWrite
from hub.storage.saves.autosave_file import AutosaveFile
from hub.ui.context import ScreenContext
from hub.ui.stepper import run_in_slices


async def solver_result(hub: ScreenContext, best: AnyMatch) -> AnyMatch:
    """Let the game's best solver play the same deal. Its run is saved, so it is made only once."""
    match = best.restarted()
    with closing(hub.access.run(match, match.game.solver())) as run:
        await run_in_slices((run.step() for _turn in count()), lambda: run.done)
    if match.game.merit(match.state) is not None:
        with suppress(CannotWrite):
            await hub.in_thread(AutosaveFile(hub.access.save_folder, match).save)
    return match
