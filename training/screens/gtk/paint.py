"""Paints GTK Builder files. The system's Python runs this, because only it has GTK's bindings.

Beside each NAME.xml and NAME.css it leaves NAME.png, NAME.blank.png without text and icons, and NAME.json.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

BLANK = """
    label, entry, spinbutton, cellview, selection { color: transparent; text-shadow: none }
    check, radio { background: none; border-color: transparent; box-shadow: none; color: transparent }
    image, scale { opacity: 0 }
"""
TYPES = {
    "Button": "button",
    "CheckButton": "checkbox",
    "RadioButton": "radio",
    "Switch": "toggle",
    "Entry": "text_input",
    "ComboBoxText": "dropdown",
    "SpinButton": "spinner",
    "Scale": "slider",
    "ProgressBar": "progress_bar",
    "Image": "icon",
    "Label": "text",
    "AccelLabel": "text",
}
STEPPER_WIDTH = 40
"""Pixels at the right of a dropdown, and twice that of a spinner, that hold no text."""


def reports(widget: Any, window: Any) -> Iterator[dict[str, object]]:
    kind = TYPES.get(type(widget).__name__)
    if kind:
        left, top = widget.translate_coordinates(window, 0, 0)
        right, bottom = left + widget.get_allocated_width(), top + widget.get_allocated_height()
        element = {"type": kind, "box": [left, top, right, bottom], "enabled": widget.is_sensitive()}
        if kind in {"checkbox", "radio", "toggle"}:
            element["checked"] = widget.get_active()
        if kind in {"checkbox", "radio"}:
            element["box"] = [
                left,
                top,
                widget.get_child().translate_coordinates(window, 0, 0)[0] - 1,
                bottom,
            ]
        if kind == "text":
            element["text"] = widget.get_text()
        yield {"element": element, "by_ink": kind in {"checkbox", "radio", "icon", "text", "slider"}}
        if kind in {"text_input", "spinner", "dropdown"}:
            text = widget.get_active_text() if kind == "dropdown" else widget.get_text()
            right -= {"dropdown": STEPPER_WIDTH // 2 + 6, "spinner": 2 * STEPPER_WIDTH}.get(kind, 4)
            cut = widget.create_pango_layout(text).get_pixel_size()[0] > right - left - 10
            box = [left + 3, top + 3, right, bottom - 3]
            yield {
                "element": element | {"type": "text", "box": box, "text": text, "cut": cut},
                "by_ink": True,
            }
    if isinstance(widget, Gtk.Container) and kind != "dropdown":
        for child in widget.get_children():
            yield from reports(child, window)


def shoot(window: Any, css: str, path: Path) -> None:
    provider = Gtk.CssProvider()
    provider.load_from_data(css.encode())
    Gtk.StyleContext.add_provider_for_screen(window.get_screen(), provider, Gtk.STYLE_PROVIDER_PRIORITY_USER)
    window.show()
    painted: list[bool] = []
    window.get_frame_clock().connect("after-paint", lambda _: painted.append(True))
    window.queue_draw()
    while not painted or Gtk.events_pending():
        Gtk.main_iteration()
    window.get_pixbuf().savev(str(path), "png", ["compression"], ["1"])
    Gtk.StyleContext.remove_provider_for_screen(window.get_screen(), provider)


def main() -> None:
    Gtk.Settings.get_default().set_property("gtk-enable-animations", False)
    for path in map(Path, sys.argv[1:]):
        window = Gtk.Builder.new_from_file(str(path)).get_object("window")
        css = path.with_suffix(".css").read_text()
        shoot(window, css, path.with_suffix(".png"))
        path.with_suffix(".json").write_text(json.dumps(list(reports(window, window))))
        shoot(window, css + BLANK, path.with_suffix(".blank.png"))
        window.destroy()


if __name__ == "__main__":
    main()
