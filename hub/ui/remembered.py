"""Small choices that are kept with the settings, such as a tile set."""

from collections import UserDict
from collections.abc import Callable, Mapping


class Memory(UserDict[str, str]):
    def __init__(self, kept: Mapping[str, str], changed: Callable[[], object]) -> None:
        super().__init__()
        self.data.update(kept)
        self._changed = changed

    def __setitem__(self, key: str, value: str) -> None:
        if self.data.get(key) != value:
            self.data[key] = value
            self._changed()
