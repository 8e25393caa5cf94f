"""Chooses the property that names a file's features, and makes the names differ."""

from collections import Counter
from typing import Any

from hub.core.errors import suggest
from hub.core.i18n import _
from hub.core.text import Source, fold
from hub.games.map.name_matching import LONGEST, tidy

_NAMING = ("name", "name_en", "admin", "name_long", "title", "label", "nom", "nombre", "名称")
_MOST_KEYS = 200


def names_of(source: Source, features: list[Any], wanted: str | None) -> list[str]:
    """By the property that is wanted, or one that tells them apart; else by id or by number."""
    features = [feature if isinstance(feature, dict) else {} for feature in features]
    tables = [feature.get("properties") for feature in features]
    tables = [found if isinstance(found, dict) else {} for found in tables]
    keys = {fold(key): key for key in dict.fromkeys(key for found in tables for key in found)}
    ids = [_text(feature.get("id")) for feature in features]
    if wanted and fold(wanted) not in keys and fold(wanted) != "id":
        message = _("No feature has a property named '{name}'.").format(name=wanted)
        raise source.fault(f"{message} {suggest(wanted, [*keys.values(), 'id'])}")
    key = keys.get(fold(wanted)) if wanted else _best_key(source, tables, keys, all(ids))
    return [
        _text(found.get(key)) or feature_id or str(number)
        for number, (feature_id, found) in enumerate(zip(ids, tables, strict=True), 1)
    ]


def told_apart(source: Source, names: list[str]) -> list[str]:
    taken, seen, unique = set(map(fold, names)), Counter[str](), []
    for name in names:
        key, offer = fold(name), name
        seen[key] += 1
        while seen[key] > 1 and fold(offer := f"{name} ({seen[key]})") in taken:
            seen[key] += 1
        taken.add(fold(offer))
        unique.append(offer)
    if renamed := [new for old, new in zip(names, unique, strict=True) if old != new]:
        message = _("Features with one name were numbered, like '{name}'. --name picks another.")
        source.warn(message.format(name=renamed[0]))
    return unique


def _best_key(
    source: Source, tables: list[dict[Any, Any]], keys: dict[str, str], has_ids: bool
) -> str | None:
    """The first likely key that is nearly as varied as any: a district's, not its country's."""

    def variety(key: str) -> int:
        return len({value for found in tables if isinstance(value := found.get(key), str | int)})

    likely = [keys[key] for key in (*_NAMING, *(k for k in keys if "name" in k)) if key in keys]
    varieties = {key: variety(key) for key in likely[:_MOST_KEYS]}
    if (most := max(varieties.values(), default=0)) > (sum(map(bool, tables)) > 1):
        return next(key for key in varieties if varieties[key] >= 0.8 * most)
    texts = [key for key in keys.values() if isinstance(tables[0].get(key), str)][:_MOST_KEYS]
    key = None if has_ids else next((key for key in texts if variety(key) == len(tables)), None)
    if keys:
        message = _("No property looks like a name. Choose one with --name: {names}.")
        source.warn(message.format(names=", ".join(list(keys.values())[:15])))
    return key


def _text(value: Any) -> str:
    return tidy(str(value)[: LONGEST - 10]) if isinstance(value, str | int | float) else ""
