"""The levels that players have published: a pack in the server's folder."""

import hashlib
from pathlib import Path

import tomli_w

from hub.core.i18n import pgettext, speaking
from hub.core.text import file_words
from hub.guest.library import PUBLISHED, author_tag
from hub.guest.limits import Limits
from hub.guest.messages import Publish, PublishRefusal
from hub.guest.players import Player
from hub.storage.files import write_atomically
from hub.storage.packs import MANIFEST, is_manifest
from hub.storage.paths import toml_files


def published_files(folder: Path) -> dict[str, Path]:
    """By the names that players know them by."""
    files = (path for path in sorted(toml_files(folder)) if not is_manifest(path))
    return {PUBLISHED + path.stem: path for path in files}


def name_for(player: Player, title: str) -> str:
    """A player's next level of the same title replaces this one."""
    digest = hashlib.blake2b(title.encode(errors="replace"), digest_size=2).hexdigest()
    return PUBLISHED + "-".join([*file_words(title), digest, author_tag(player)])


def publish(folder: Path, player: Player, level: Publish, limits: Limits) -> PublishRefusal | None:
    """Raises `CannotWrite`."""
    name = name_for(player, level.title)
    others = published_files(folder).keys() - {name}
    if not limits.publishing:
        return "off"
    if len(level.text.encode()) > limits.max_level_bytes:
        return "large"
    if sum(one.endswith(author_tag(player)) for one in others) >= limits.max_published_each:
        return "many"
    if len(others) >= limits.max_published:
        return "full"
    if not (folder / MANIFEST).exists():
        with speaking("en"):  # Each player's hub translates it, as it does a shipped pack's.
            title = pgettext("scenario", "Published by players")
        write_atomically(folder / MANIFEST, tomli_w.dumps({"title": title}))
    write_atomically(folder / f"{name.removeprefix(PUBLISHED)}.toml", level.text)
    return None
