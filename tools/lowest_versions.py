"""Prints pip constraints that hold each dependency at the lowest version that is declared."""

import re
import tomllib
from pathlib import Path


def constraints() -> list[str]:
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())[
        "project"
    ]
    extras = project["optional-dependencies"].values()
    declared = [*project["dependencies"], *(one for extra in extras for one in extra)]
    floors = (re.match(r"([\w.-]+)>=([\w.]+)", requirement) for requirement in declared)
    return sorted({f"{floor[1]}=={floor[2]}" for floor in floors if floor})


if __name__ == "__main__":
    print("\n".join(constraints()))
