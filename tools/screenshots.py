"""Play the real app on a pty, and keep its pictures for the docs: make screenshots"""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tests.support.terminal import GAMEHUB, gamehub
from tools.photograph import photograph

FOLDER = Path(__file__).parents[1] / "docs" / "images"


@dataclass(frozen=True)
class Scene:
    command: str
    script: tuple[str | float, ...]
    """Keys to press, and seconds to wait."""
    locale: str = "C.UTF-8"


SCENES = {
    "explain": Scene("play maze/marsh --solver a-star --seed 1", ("X", 2, *["right"] * 150)),
    "arena": Scene("arena --watch --seed 3 --bot hard --bot medium --bot medium --bot easy", (14,)),
    "link": Scene("play link/classic --seed 3", ("i", 1, "space")),
    "map": Scene("play map/spring-and-autumn --solver best --seed 1", (7,)),
    "home": Scene("", ("down", "down", "down", 2), "zh_CN.UTF-8"),
    "race": Scene("play maze/meadow --seed 1", ("x", 1, "enter", 3, "p")),
}


def shoot(name: str, scene: Scene) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(GAMEHUB_HOME=home, TERM="xterm-256color", COLORTERM="truecolor")
        locale = dict.fromkeys(("LANG", "LC_ALL", "LANGUAGE"), scene.locale)
        with gamehub(*scene.command.split(), env=locale) as terminal:
            terminal.until(" q ")
            for step in (1, *scene.script, 1):
                if isinstance(step, str):
                    terminal.press(step)
                else:
                    terminal.read(step)
            photograph(terminal.screen).quantize(256, dither=0).save(FOLDER / f"{name}.png")


def film() -> None:
    """The README's moving picture, by the hub's own export."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {
            "GAMEHUB_HOME": home,
            "LANGUAGE": "en",
            "COLORTERM": "truecolor",
        }
        for command in (
            ("solve", "snake/garden", "--seed", "2", "--save", f"{home}/run.toml"),
            ("replay", f"{home}/run.toml", "--export", FOLDER / "snake.gif", "--seconds", "30"),
        ):
            subprocess.run([*GAMEHUB, *command], env=environment, check=True)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    film()
    for name, scene in SCENES.items():
        shoot(name, scene)
