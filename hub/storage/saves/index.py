"""An SQLite cache of the saves' summaries, so that listing a folder need not parse each file.

The files are the truth. A row counts only while its file's stamp is unchanged, and an index that
is damaged, locked or unwritable acts as an empty one.
"""

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from hub import __version__
from hub.storage.saves.format import Summary

INDEX_NAME = ".index.sqlite"
LOCK_WAIT = 0.05
_FAILURES = sqlite3.Error, UnicodeDecodeError
"""The second comes when SQLite's message quotes a damaged schema."""
_LAYOUT = zlib.crc32(" ".join([__version__, *Summary.model_fields]).encode())
"""Starts every checksum, so that rows written by another version are read from their files."""


class SaveIndex:
    def __init__(self, folder: Path) -> None:
        self._path = folder / INDEX_NAME

    def read(self, stamps: Mapping[str, str]) -> dict[str, Summary]:
        """The summaries of these files, by name, as far as their stamps match."""
        found, gone = {}, []
        with self._opened() as database:
            query = "SELECT CAST(name AS BLOB), CAST(summary AS BLOB), checksum FROM saves"
            for raw_name, summary, checksum in database.execute(query).fetchall():
                name = os.fsdecode(raw_name or b"")
                if name not in stamps:
                    gone.append(name)
                elif summary and checksum == _checksum(stamps[name], summary):
                    with suppress(ValueError):
                        found[name] = Summary.model_validate_json(summary)
        if gone:
            self.update({}, gone)
        return found

    def update(self, changed: Mapping[str, tuple[str, Summary]], gone: Iterable[str] = ()) -> None:
        """`changed` has the stamp and the summary of each file that was read."""
        rows = []
        for name, (stamp, summary) in changed.items():
            keys = summary.model_dump_json(exclude_defaults=True)
            rows.append((os.fsencode(name), keys.encode(), _checksum(stamp, keys.encode())))
        with self._opened() as database, database:
            database.executemany("REPLACE INTO saves VALUES (?, ?, ?)", rows)
            names = [(os.fsencode(name),) for name in gone]
            database.executemany("DELETE FROM saves WHERE name = ?", names)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """An error of the database ends the block, and nothing more."""
        try:
            database = sqlite3.connect(self._path, timeout=LOCK_WAIT)
        except sqlite3.Error:
            database = sqlite3.connect(":memory:")
        try:
            with closing(database):
                with suppress(*_FAILURES):  # The block's first statement then fails too.
                    database.execute("PRAGMA synchronous = OFF")
                    database.execute(
                        "CREATE TABLE IF NOT EXISTS saves (name PRIMARY KEY, summary, checksum)"
                    )
                yield database
        except _FAILURES as error:
            if not getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                with suppress(OSError):
                    self._path.unlink()


def _checksum(stamp: str, summary: bytes) -> int:
    """Covers the stamp, and finds damage inside a row, which SQLite does not look for."""
    return zlib.crc32(stamp.encode() + summary, _LAYOUT)
