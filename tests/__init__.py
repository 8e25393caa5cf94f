"""A regular package, because GCol installs one of this name, which would otherwise win."""
