"""Makes a solver of a user's file or command, having checked that it can start."""

import os
import shlex
import shutil
from typing import Any

from hub.core.errors import HubError
from hub.core.i18n import N_, _
from hub.core.text import plain
from hub.solving.own_solver.base import SECONDS_A_MOVE, LogTarget, OwnSolver
from hub.solving.own_solver.mms import MouseRun
from hub.solving.own_solver.program import ProgramRun
from hub.solving.own_solver.python_file import PythonRun, check_file
from hub.storage.paths import expanded, is_file

LONGEST_MOVE = 1e6
"""Seconds. The system's timers take no infinity."""

_FILE: tuple[Any, str] = PythonRun, N_("Your own solver. Its file is read afresh for each run.")
_PROGRAMS: dict[str, tuple[Any, str]] = {
    "cmd": (ProgramRun, N_("Your own program. It is started afresh for each run.")),
    "mms": (MouseRun, N_("Your own mouse. Its run goes on after it reaches the goal.")),
}


def load_solver(
    typed: str, name: str, budget: float | None = None, log_target: LogTarget = LogTarget.NOWHERE
) -> OwnSolver:
    """Raises `HubError` for a file that does not load, or a program that is not there."""
    if os.name != "posix":
        raise HubError(_("Your own solvers need Linux, macOS or WSL."))
    # One move may take all of a budget that was asked for, so the budget has to run out first.
    seconds = max(SECONDS_A_MOVE, min((budget or 0) + 1, LONGEST_MOVE))
    prefix, _colon, rest = typed.partition(":")
    is_program = prefix in _PROGRAMS
    kind, summary = _PROGRAMS.get(prefix, _FILE)
    if not (is_program or is_file(expanded(typed))) and shutil.which(typed.partition(" ")[0]):
        message = _("Put cmd: before a command, or mms: before a mouse's.")
        raise HubError(f"{plain(typed)}: {message}")
    command = _command(plain(typed), rest) if is_program else (str(expanded(typed).absolute()),)
    solver = OwnSolver(
        plain(name).strip(), summary, kind, plain(typed), command, seconds, log_target
    )
    if not is_program:
        check_file(solver)
    return solver


def _command(place: str, text: str) -> tuple[str, ...]:
    try:
        words = [str(expanded(word)) if word[:2] == "~/" else word for word in shlex.split(text)]
    except ValueError:
        raise HubError(f"{place}: " + _("A quote is left open. Close it.")) from None
    if not words:
        message = _("Name a program after the colon, like cmd:./mine")
    elif shutil.which(words[0]):
        return tuple(words)
    elif any(is_file(" ".join(words[:end])) for end in range(2, len(words) + 1)):
        message = _("Put quotes round a path with spaces, as in: \"cmd:'my bots/mine'\"")
    elif not is_file(words[0]):
        message = _("The program '{name}' was not found. Check its name, or build it first.")
    elif os.access(words[0], os.X_OK):
        message = _("'{name}' is in this folder, not on the PATH. Write ./{name}")
    else:
        message = _(
            "'{name}' is not executable. Compile it, put its interpreter first, or: chmod +x {name}"
        )
    raise HubError(f"{place}: " + message.format(name=plain("".join(words[:1]))))
