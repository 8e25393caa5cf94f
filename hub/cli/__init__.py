"""The `gamehub` command. Each subcommand is a module, imported only when it runs."""

from hub.cli.group import main

__all__ = ["main"]
