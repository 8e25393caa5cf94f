"""Turns pydantic's validation errors into messages that say how to fix them."""

import re
from collections.abc import Collection
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from hub.core import limits
from hub.core.errors import KeyPath, Problem, suggest
from hub.core.i18n import N_, _
from hub.core.text import plain

_WHOLE = N_("{value} is not a whole number. Write one, like 12.")
_NUMBER = N_("{value} is not a number. Write one, like 0.5.")
_FLAG = N_("{value} is neither true nor false. Write true or false.")
_LIST = N_('{value} is not a list. Write one in brackets, like ["a", "b"].')
_TABLE = N_("{value} is not a table. Put its keys under a line like [{key}].")
_MESSAGES = {
    "missing": N_("This key is missing. Add a line that starts with: {key} ="),
    "int_type": _WHOLE,
    "int_parsing": _WHOLE,
    "int_parsing_size": _WHOLE,
    "int_from_float": _WHOLE,
    "float_type": _NUMBER,
    "float_parsing": _NUMBER,
    "finite_number": _NUMBER,
    "bool_type": _FLAG,
    "bool_parsing": _FLAG,
    "string_type": N_("{value} is not text. Put it in quotes."),
    "list_type": _LIST,
    "tuple_type": _LIST,
    "dict_type": _TABLE,
    "model_type": _TABLE,
    "less_than_equal": N_("{value} is past the limit. Use {le} or less."),
    "greater_than_equal": N_("{value} is too small. Use {ge} or more."),
    "greater_than": N_("{value} is too small. Use more than {gt}."),
    "string_too_long": N_("This is past the limit of {max_length} characters. Shorten it."),
    "too_long": N_("This is past the limit of {max_length}. Shorten it."),
    "too_short": N_("This is too short. Give at least {min_length}."),
}


# Synonyms that people try for a key, which a spelling check would not find.
_SYNONYMS = {
    "name": ("title",),
    "size": ("width",),
    "columns": ("width",),
    "cols": ("width",),
    "rows": ("height",),
    "borders": ("neighbors",),
    "regions": ("neighbors",),
    **dict.fromkeys(("grid", "layout", "board", "map", "maze"), ("grid", "layout")),
}


def explain(
    error: ValidationError, model: type[BaseModel], given: Collection[str] = ()
) -> list[Problem]:
    """`given` are the top keys that the file has already, and so are not suggested."""
    details = error.errors(include_url=False)[: limits.PROBLEMS]
    return [Problem(_message(detail, model, given), _key(detail)) for detail in details]


def _key(detail: ErrorDetails) -> KeyPath:
    return tuple(part for part in detail["loc"] if part != "[key]")


def _message(detail: ErrorDetails, model: type[BaseModel], given: Collection[str]) -> str:
    kind, context, value = detail["type"], detail.get("ctx", {}), detail["input"]
    key = next((part for part in reversed(_key(detail)) if isinstance(part, str)), "")
    if kind == "value_error":
        return str(context["error"])
    if kind == "extra_forbidden":
        parents = detail["loc"][:-1]
        advice = getattr(_table_at(model, parents), "advice", None)
        return (advice and advice(key, value, given)) or _unknown_key(key, parents, model, given)
    if kind == "list_type" and isinstance(value, dict) and len(detail["loc"]) > 1:
        return _('A name with a dot in it needs quotes: "St. Ives" = [...]')
    if kind in ("literal_error", "enum"):
        choices = re.findall(r"'([^']*)'", context["expected"])
        message = _("{value} is not one of the choices.").format(value=_shown(value))
        return f"{message} {suggest(value if isinstance(value, str) else '', choices)}"
    if kind in _MESSAGES:
        return _(_MESSAGES[kind]).format_map({**context, "value": _shown(value), "key": key})
    return detail["msg"] + "."


def _unknown_key(key: str, parents: KeyPath, model: type[BaseModel], given: Collection[str]) -> str:
    known = _table_at(model, parents).model_fields
    if parents and key in model.model_fields:
        return belongs_at_top(str(parents[0]))
    for table, field in known.items():
        if (inner := _model_in(field.annotation)) and key in inner.model_fields:
            return _("This key belongs in a table. Put it under a line [{table}].").format(
                table=table
            )
    free = [name for name in known if parents or name not in given] or list(known)
    meant = next((name for name in _SYNONYMS.get(key.lower(), ()) if name in free), key)
    return f"{_('There is no such key.')} {suggest(meant, free)}"


def belongs_at_top(table: str) -> str:
    message = _("This key belongs at the top. Move it above the line [{table}].")
    return message.format(table=plain(table[:40]))


def _table_at(model: type[BaseModel], path: KeyPath) -> type[BaseModel]:
    for part in path:
        if isinstance(part, str) and part in model.model_fields:
            model = _model_in(model.model_fields[part].annotation) or model
    return model


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _shown(value: Any) -> str:
    if isinstance(value, list | dict):
        return "[...]" if isinstance(value, list) else "{...}"
    if isinstance(value, int) and value.bit_length() > 128:
        return _("This number")
    text = f"'{plain(value[:41])}'" if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 42 else text[:39] + "..."
