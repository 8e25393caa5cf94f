"""The pseudocode of the searches for one link, and what is said at each of its steps."""

from typing import NamedTuple

from hub.core.i18n import N_
from hub.core.remarks import Pseudocode, StepKind


class LinkSteps(NamedTuple):
    structure: str
    grow: StepKind
    drop: StepKind
    link: StepKind
    best: StepKind
    none: StepKind


def _steps(structure: str, code: Pseudocode, took: str) -> LinkSteps:
    last = len(code.text.splitlines())
    return LinkSteps(
        structure,
        code.step(last - 1, "expand", took),
        code.step(
            3,
            "prune",
            N_(
                "The line to {at} has turns {turns}, length {length}. It cannot beat the best "
                "link, so it is dropped."
            ),
            N_("first pruning"),
        ),
        code.step(
            last - 2,
            "found",
            N_(
                "This line reaches the other tile: turns {turns}, length {length}. It is the best "
                "link so far."
            ),
            N_("link found"),
            each=True,
        ),
        code.step(
            last,
            "done",
            N_("The best link has turns {turns}, length {length}. Lines examined: {examined}."),
            N_("the end"),
        ),
        code.step(
            last,
            "done",
            N_("No line is left, so no link joins these tiles. Lines examined: {examined}."),
            N_("the end"),
        ),
    )


BACKTRACKING = _steps(
    N_("Stack: turns, length"),
    Pseudocode(
        N_("Backtracking"),
        N_("""\
while a line is on the stack:
  take the newest
  if it cannot win: drop it
  if it arrives: it is the best
  else push it, one cell longer
the last best is the answer"""),
    ),
    N_(
        "Took the newest line, which ends at {at}: turns {turns}, length {length}. Longer lines "
        "from it: {grown}."
    ),
)
FIFO = _steps(
    N_("Queue: turns, length"),
    Pseudocode(
        N_("FIFO bound"),
        N_("""\
while a line is in the queue:
  take the oldest
  if it cannot win: drop it
  if it arrives: it is the best
  else queue it, one cell longer
the last best is the answer"""),
    ),
    N_(
        "Took the oldest line, which ends at {at}: turns {turns}, length {length}. Longer lines "
        "from it: {grown}."
    ),
)
PRIORITY = _steps(
    N_("Heap: turns, length"),
    Pseudocode(
        N_("Priority bound"),
        N_("""\
while a line is in the heap:
  take the fewest turns, and of
    those the shortest
  if it arrives: stop
  else add it, one cell longer
the first link is the best"""),
    ),
    N_(
        "Took the cheapest line, which ends at {at}: turns {turns}, length {length}. Longer lines "
        "from it: {grown}."
    ),
)
A_STAR = _steps(
    N_("Heap: turns, length"),
    Pseudocode(
        N_("A*"),
        N_("""\
while a line is in the heap:
  take the one that would be best
    if nothing more blocked it
  if it arrives: stop
  else add it, one cell longer
the first link is the best"""),
    ),
    N_(
        "Took the line to {at}: at best it ends with turns {least_turns}, length {least_length}. "
        "Longer lines from it: {grown}."
    ),
)
