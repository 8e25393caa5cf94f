"""The pseudocode of the search that clears a board, and what is said at each of its steps."""

from hub.core.i18n import N_
from hub.core.remarks import Pseudocode

_CODE = Pseudocode(
    N_("Backtracking with restarts"),
    N_("""\
until the board is clear:
  if a pair is sure: take it
  else try the likeliest pair
    skip it if known to lose
  if none is left: note the board
    as lost, and undo a pair
  after many undos: start again
play the pairs that were found"""),
)
SURE = _CODE.step(
    2,
    "clear",
    N_("The pair at {at} and {other} is sure: all tiles of that face can go, and no tile falls."),
)
TRY = _CODE.step(
    3,
    "clear",
    N_("Try the pair at {at} and {other}. It is choice {choice} on this board."),
    N_("first guess"),
)
KNOWN = _CODE.step(
    4,
    "known",
    N_("The pair at {at} and {other} leads to a board that is known to be lost. Skip it."),
    N_("a lost board again"),
)
DEAD_END = _CODE.step(
    5,
    "dead-end",
    N_("A dead end: no pair is left that could win. Pairs still on the board: {left}."),
    N_("dead end"),
    each=True,
)
UNDO = _CODE.step(
    6,
    "backtrack",
    N_("No win follows the pair at {at} and {other}. Put the two back."),
    N_("first backtrack"),
)
RESTART = _CODE.step(
    7,
    "restart",
    N_("Too many undos: an early pair may be at fault. Start again, remembering the lost boards."),
    N_("restart"),
    each=True,
)
WON = _CODE.step(
    1,
    "found",
    N_("The board is clear in its mind. Positions examined: {positions}."),
    N_("win found"),
)
PLAY = _CODE.step(8, "play", N_("Play the pair at {at} and {other}."))
