"""What the bots say in the Explain view and in traces."""

from hub.core.i18n import N_
from hub.core.remarks import Pseudocode

_SEARCH = Pseudocode(
    N_("Alpha-beta search"),
    N_("""\
mark who reaches each cell first
for depth = 1, 2, ... while able:
  for each safe move:
    let the rival answer its best
    score = cells + lead - hunger
  drop the moves that lose
play the move with the best score"""),
)
TERRITORY = _SEARCH.step(
    1,
    "measure",
    N_("From {at} it reaches {mine} cells first, and its rivals reach {theirs}."),
)
SCORE = _SEARCH.step(
    5,
    "score",
    N_("At depth {depth}, going {way} scores {score} if the nearest rival answers its best."),
)
WINS = _SEARCH.step(
    4,
    "score",
    N_("At depth {depth}, going {way} kills the nearest rival, whatever it answers."),
    N_("first forced win"),
)
LOSES = _SEARCH.step(
    6,
    "drop",
    N_("At depth {depth}, the nearest rival can punish going {way} with death."),
    N_("first losing move"),
)
PLAY = _SEARCH.step(7, "move", N_("It goes {way}, after looking at {positions} positions."))

_CAREFUL = Pseudocode(
    N_("Careful and hungry"),
    N_("""\
for each safe move:
  count the room behind it
  see if a head could meet it
  measure the way to food
prefer room, safety, then food"""),
)
WEIGH = _CAREFUL.step(
    2,
    "score",
    N_("Going {way} has {room} room and {risk}. Steps to food: {distance}."),
)
CHOOSE = _CAREFUL.step(5, "move", N_("It goes {way}."))

_CARELESS = Pseudocode(
    N_("Careless"),
    N_("""\
now and then: go on blindly
else sometimes: any safe move
else: step toward food"""),
)
DOZE = _CARELESS.step(1, "move", N_("It goes on {way} without looking."))
WANDER = _CARELESS.step(2, "move", N_("It goes {way} by chance."))
FEED = _CARELESS.step(3, "move", N_("It goes {way}, toward the nearest food."))
