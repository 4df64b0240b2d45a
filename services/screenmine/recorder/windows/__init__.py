"""The desktop of Microsoft Windows."""
