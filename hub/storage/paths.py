"""Where things live."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent
SHIPPED_SCENARIOS = _SHIPPED / "scenarios"
SHIPPED_SAVES = _SHIPPED / "saves"


def is_shipped(path: Path) -> bool:
    return any(map(path.resolve().is_relative_to, (SHIPPED_SCENARIOS, SHIPPED_SAVES)))


@dataclass(frozen=True)
class Home:
    """One player's folders. None exists until something is written there."""

    data: Path
    config: Path

    @classmethod
    def of_user(cls) -> Self:
        if root := os.environ.get("GAMEHUB_HOME"):
            return cls.under(Path(os.path.expanduser(root)).absolute())  # noqa: PTH111, never raises
        folders = platformdirs.PlatformDirs("gamehub", appauthor=False)
        return cls(folders.user_data_path, folders.user_config_path)

    @classmethod
    def under(cls, root: Path) -> Self:
        return cls(root, root)

    @property
    def scenarios(self) -> Path:
        return self.data / "scenarios"

    @property
    def saves(self) -> Path:
        return self.data / "saves"

    @property
    def settings(self) -> Path:
        return self.config / "settings.toml"
