"""A server's results, their replays, and notices for absent players, in one SQLite file.

A player has one result on a level's board, and one for each of a few deals that they chose.
"""

import sqlite3
from collections.abc import Callable, Iterable
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from hub.core.errors import HubError
from hub.core.i18n import _
from hub.guest.messages import Overtaken, Result, Verified, board_among
from hub.storage import dailies

VERSION = 2
"""Version 1 was a folder: see `migration.py`."""
PLACES = 100
CHOSEN_DEALS = 10
"""The most chosen deals that a player is ranked on. Beyond it the oldest is dropped."""
DAILY_DAYS = 30
NOTICES = 3

_TABLES = (
    """CREATE TABLE results (
        id INTEGER PRIMARY KEY AUTOINCREMENT, origin TEXT NOT NULL, edition TEXT NOT NULL,
        player TEXT NOT NULL, chosen INTEGER NOT NULL, date REAL NOT NULL,
        place INTEGER NOT NULL DEFAULT 0, result TEXT NOT NULL, save TEXT NOT NULL)""",
    "CREATE INDEX results_by_origin ON results (origin)",
    "CREATE INDEX results_by_place ON results (place, origin, player)",
    "CREATE INDEX results_by_date ON results (date)",
    "CREATE TABLE reviews (player TEXT PRIMARY KEY, time REAL NOT NULL)",
    "CREATE TABLE notices (player TEXT NOT NULL, notice TEXT NOT NULL)",
)


class Placing(NamedTuple):
    result: Result
    displaced: Result | None
    """Another player's result, which had that place."""


class Results:
    """Any one thread at a time may use it. Its methods raise `sqlite3.Error`."""

    def __init__(self, path: Path, earlier: Callable[[], Iterable[Verified]] = tuple) -> None:
        """A new file starts with the `earlier` results: all of them, or none. Raises `HubError`."""
        try:
            self._database = sqlite3.connect(path, check_same_thread=False)
            version = self._value("PRAGMA user_version")
            if not version:
                self._create(earlier())
            self._value("SELECT count(*) FROM sqlite_master")  # Finds a damaged schema now.
        except (sqlite3.Error, UnicodeDecodeError) as error:  # The message may quote the damage.
            message = _(
                "{file} cannot be used: {reason}. Restore it from a copy, or move it away: "
                "games rank again as their players visit."
            )
            raise HubError(message.format(file=path, reason=error)) from None
        if version > VERSION:
            message = _("{file} is from a newer gamehub. Upgrade gamehub to use it.")
            raise HubError(message.format(file=path))

    def close(self) -> None:
        self._database.close()

    def of_level(self, origin: str, edition: str) -> list[Result]:
        """The best first, and of two equal games the earlier. Chosen deals are among them."""
        found = self._select("WHERE origin = ? AND edition = ? ORDER BY date, id", origin, edition)
        return sorted(found, key=lambda result: result.order, reverse=True)

    def leaders(self) -> dict[str, str]:
        """The key of the first player on each level's board."""
        return dict(self._database.execute("SELECT origin, player FROM results WHERE place = 1"))

    def latest(self, count: int) -> list[Result]:
        return self._select("WHERE NOT chosen ORDER BY date DESC LIMIT ?", count)

    def save_of(self, result_id: int) -> str:
        """Empty if the game is on no board any more."""
        row = self._database.execute("SELECT save FROM results WHERE id = ?", [result_id])
        return str(next(row, [""])[0])

    def add(self, game: Verified) -> Placing | None:
        """Rank a game. `None` if it is too poor, or its player's earlier result stands."""
        new = game.result
        before = self._board_of(new)
        own = next((one for one in before if one.key == new.key), None)
        is_first_try = dailies.daily_of(new.origin) is not None
        if own and (is_first_try or own.order >= new.order):
            return None
        with self._database:
            if own and own.chosen == new.chosen:
                self._delete("id = ?", own.id)
            self._delete("origin = ? AND edition != ?", new.origin, new.edition)
            new_id = self._insert(game)
            self._renumber(new.origin, new.edition)
            self._drop_old(new.key)
        for place, result in enumerate(self._board_of(new), 1):
            if result.id == new_id:
                held = before[place - 1] if place <= len(before) else None
                placed = result.model_copy(update={"place": place})
                return Placing(placed, held if held and held.key != new.key else None)
        return None

    def remove_level(self, origin: str) -> None:
        with self._database:
            self._delete("origin = ?", origin)

    def reviewed(self, key: str) -> float:
        """The time up to which a player's saves have been looked at."""
        return self._value("SELECT MAX(time) FROM reviews WHERE player = ?", key)

    def note_review(self, key: str, time: float) -> None:
        with self._database:
            self._database.execute("REPLACE INTO reviews VALUES (?, ?)", [key, time])

    def keep_notice(self, key: str, notice: Overtaken) -> None:
        with self._database as database:
            database.execute("INSERT INTO notices VALUES (?, ?)", [key, notice.model_dump_json()])
            database.execute(
                "DELETE FROM notices WHERE rowid IN (SELECT rowid FROM notices "
                "WHERE player = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                [key, NOTICES],
            )

    def take_notices(self, key: str) -> list[Overtaken]:
        rows = self._database.execute("SELECT notice FROM notices WHERE player = ?", [key])
        if notices := [Overtaken.model_validate_json(notice) for (notice,) in rows]:
            with self._database:
                self._database.execute("DELETE FROM notices WHERE player = ?", [key])
        return notices

    def _create(self, earlier: Iterable[Verified]) -> None:
        with self._database as database:
            database.execute("BEGIN")  # Left to itself, `sqlite3` begins none for CREATE.
            for statement in _TABLES:
                database.execute(statement)
            for game in earlier:
                self._insert(game)
            for level in database.execute(
                "SELECT DISTINCT origin, edition FROM results"
            ).fetchall():
                self._renumber(*level)
            database.execute(f"PRAGMA user_version = {VERSION}")

    def _board_of(self, result: Result) -> list[Result]:
        level = self.of_level(result.origin, result.edition)
        return board_among(level, result.seed if result.chosen else None)

    def _insert(self, game: Verified) -> int | None:
        result = game.result
        columns = result.origin, result.edition, result.key, result.chosen, result.date.timestamp()
        return self._database.execute(
            "INSERT INTO results (origin, edition, player, chosen, date, result, save) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            [*columns, result.model_dump_json(exclude={"id", "place"}), game.save],
        ).lastrowid

    def _renumber(self, origin: str, edition: str) -> None:
        for place, result in enumerate(board_among(self.of_level(origin, edition), None), 1):
            if place > PLACES:
                self._delete("id = ?", result.id)
            elif place != result.place:
                change = "UPDATE results SET place = ? WHERE id = ?"
                self._database.execute(change, [place, result.id])

    def _drop_old(self, key: str) -> None:
        chosen = "SELECT id FROM results WHERE player = ? AND chosen ORDER BY id DESC"
        self._delete(f"id IN ({chosen} LIMIT -1 OFFSET ?)", key, CHOSEN_DEALS)
        oldest = str(dailies.today() - timedelta(DAILY_DAYS))
        self._delete("origin GLOB 'daily/*@*' AND substr(origin, -10) < ?", oldest)

    def _select(self, clauses: str, *values: object) -> list[Result]:
        rows = self._database.execute(f"SELECT id, place, result FROM results {clauses}", values)
        return [
            Result.model_validate_json(text).model_copy(update={"id": number, "place": place})
            for number, place, text in rows
        ]

    def _delete(self, condition: str, *values: object) -> None:
        self._database.execute(f"DELETE FROM results WHERE {condition}", values)

    def _value(self, query: str, *values: object) -> float:
        return self._database.execute(query, values).fetchone()[0] or 0
