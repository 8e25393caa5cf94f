"""The names of dailies, such as `daily/maze@2026-12-20`, and the scenario that each stands for."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import lru_cache
from importlib import import_module
from typing import Any

import tomli_w

from hub.core.daily import DailyDealer, Dice
from hub.core.errors import HubError, suggest
from hub.core.i18n import _
from hub.core.text import fold, plain
from hub.games import game_meant

GAMES = ("maze", "snake", "link", "map")
_NAME = re.compile(r"daily/([^/@]+?)(?:\s*@\s*(.*))?")
_DATE = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")


def today() -> date:
    """By UTC, so that the day turns for everyone at once."""
    return datetime.now(UTC).date()


@dataclass(frozen=True)
class Daily:
    game: str
    day: date

    @property
    def name(self) -> str:
        """What its saves know it by."""
        return f"daily/{self.game}@{self.day}"

    @property
    def seed(self) -> int:
        return self.day.year * 10_000 + self.day.month * 100 + self.day.day

    @property
    def title(self) -> str:
        return dealer_of(self.game).title

    @property
    def description(self) -> str:
        return dealer_of(self.game).week[self.day.weekday()][0]


def dealer_of(game: str) -> DailyDealer[Any]:
    dealer: DailyDealer[Any] = import_module(f"hub.games.{game}.daily").DEALER
    return dealer


@lru_cache(maxsize=16)
def text_of(daily: Daily) -> str:
    """The scenario, as its file would have it."""
    dealer = dealer_of(daily.game)
    description, recipe = dealer.week[daily.day.weekday()]
    keys = {"game": daily.game, "title": dealer.title, "description": description}
    dealt = dealer.deal(recipe, Dice(daily.seed, f"daily {daily.game}"))
    return tomli_w.dumps(keys | {"seed": daily.seed} | dealt, multiline_strings=True)


def daily_named(typed: str) -> Daily | None:
    """`None` if this is not meant for a daily's name. Raises `HubError` for a wrong date."""
    parts = _NAME.fullmatch(fold(typed).replace("\\", "/"))
    if not parts:
        return None
    game = game_meant(parts[1])
    if game in GAMES:
        return Daily(game, today() if parts[2] is None else read_day(parts[2]))
    if parts[2] is None:
        return None
    message = _("There is no daily named '{name}'.").format(name=plain(parts[1][:40]))
    raise HubError(f"{message} {suggest(parts[1], GAMES)}")


def daily_of(origin: str) -> Daily | None:
    """The daily that a match or a save with this origin is a game of."""
    game, _at, day = origin.removeprefix("daily/").partition("@")
    try:
        daily = Daily(game, date.fromisoformat(day))
    except ValueError:
        return None
    return daily if game in GAMES and daily.name == origin else None


def read_day(typed: str) -> date:
    """Today or an earlier day. Raises `HubError`."""
    parts = _DATE.fullmatch(fold(typed))
    try:
        day = date(*map(int, parts.groups() if parts else (0, 0, 0)))
    except ValueError:
        message = _("'{text}' is not a date. Write year, month and day, like {example}.")
        raise HubError(message.format(text=plain(typed[:40]), example=today())) from None
    if day > today():
        message = _("The daily of {day} is not out yet. By UTC, today is {today}.")
        raise HubError(message.format(day=day, today=today()))
    return day
