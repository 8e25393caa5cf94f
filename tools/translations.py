"""Bring each catalog up to date with the source, and compile it: make translations"""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from hub.core.i18n import CATALOGS, LANGUAGES
from hub.games import TITLES, game_named

PACKAGE = CATALOGS.parent
TRANSLATED = [language for language in LANGUAGES if language != "en"]


def messages() -> Catalog:
    template = Catalog(project="gamehub")
    for file, _line, message, _comments, _context in extract_from_dir(PACKAGE):
        if message:
            template.add(message, locations=[(file, None)])
    # A game's options are shown by their names, which stay English on the command line.
    for name in TITLES:
        for option in game_named(name).options:
            for word in (option.name.capitalize(), *option.choices):
                template.add(word, locations=[(f"games/{name}/game.py", None)])
    return template


def catalog_path(language: str) -> Path:
    return CATALOGS / language / "LC_MESSAGES" / "gamehub.po"


def read_catalog(language: str) -> Catalog:
    with catalog_path(language).open("rb") as file:
        return read_po(file, locale=language)


def compiled(catalog: Catalog) -> bytes:
    write_mo(buffer := io.BytesIO(), catalog)
    return buffer.getvalue()


def main() -> None:
    for language in TRANSLATED:
        path, catalog = catalog_path(language), read_catalog(language)
        catalog.update(messages(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
        path.with_suffix(".mo").write_bytes(compiled(read_catalog(language)))
        missing = [message.id for message in catalog if message.id and not any(message.string)]
        print(f"{language}: {len(catalog)} messages, {len(missing)} to translate in {path.name}")


if __name__ == "__main__":
    main()
