"""`screenmine cache`."""

import typer

from screenmine.cli._terminal import say

app = typer.Typer(help="Look after the cache of what was read from screenshots.")


@app.command()
def clear() -> None:
    """Erase the cache."""
    from screenmine.runtime.cache import erase
    from screenmine.runtime.settings import Settings

    folder = Settings.load().cache_dir
    say(f"Erased {erase(folder) / 1e6:,.1f} MB from {folder}")
