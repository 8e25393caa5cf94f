"""A new scenario from the options of `gamehub new snake` and of "Make one up"."""

from collections.abc import Mapping
from typing import Any

from hub.core.chance import stream
from hub.core.game import Option
from hub.core.geometry import parse_pair
from hub.core.i18n import N_, _
from hub.games.snake.invent_puzzle import DIFFICULTIES, invent_puzzle
from hub.games.snake.scenario import SnakeScenario

NONE, SWITCH = "none", ("no", "yes")
SIZE = Option("size", N_("Width and height in cells, like 20x20."), "20x20")
PUZZLE = Option(
    "puzzle",
    N_("Make a puzzle of this difficulty, with placed apples on a small board."),
    NONE,
    (NONE, *DIFFICULTIES),
)
MODES = (
    Option("apples", N_("Apples on the board at once."), "1"),
    Option("goal", N_("Eating this many apples wins."), NONE),
    Option("portals", N_("Apples come in pairs: in at one, and out at the other."), "no", SWITCH),
    Option("bricks", N_("Every second apple leaves a wall."), "no", SWITCH),
    Option("reverse", N_("Head and tail swap at each meal."), "no", SWITCH),
    Option("poison", N_("Fatal fruit on the board, which moves at each meal."), "0"),
    Option("speed-up", N_("Steps a second gained for each apple."), "0"),
)
OPTIONS = (SIZE, PUZZLE, *MODES)
# The form shows each option's name with a capital, in translation.
N_("Puzzle"), N_("Goal"), N_("Portals"), N_("Bricks"), N_("Reverse"), N_("Poison"), N_("Speed-up")


def invent(seed: int, options: Mapping[str, str]) -> SnakeScenario:
    width, height = parse_pair(options["size"], "20x20")
    keys: dict[str, Any] = {"game": "snake"}
    for mode in MODES:
        if (value := options.get(mode.name, "").strip()).lower() not in ("", mode.default):
            keys[mode.name.replace("-", "_")] = value
    size = {"width": width, "height": height}
    if (difficulty := options.get("puzzle", NONE)) == NONE:
        usual = {"length": 3, "speed": 8, "wrap": False, "solid_tail": False}
        return SnakeScenario.read(keys | size | usual | {"title": f"{width}x{height}"})
    # A key that no puzzle can have is reported at once, and not as a search that failed.
    SnakeScenario.read(keys | size | {"length": 1})
    SnakeScenario.read(keys | {"grid": "S*\n..", "length": 1})
    keys["title"] = _("Puzzle {seed} ({difficulty})").format(seed=seed, difficulty=_(difficulty))
    return invent_puzzle(DIFFICULTIES[difficulty], (width, height), keys, stream(seed, "puzzle"))
