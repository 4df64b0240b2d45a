"""The elements of a Qt window, from its widgets and from what they paint."""

from collections.abc import Iterator

from PySide6 import QtWidgets as qt
from PySide6.QtCore import QPoint, QRect, QRectF, Qt

from training.dataset import Box, Element
from training.screens import truth
from training.screens.qt.forms import LINK, PICTURE
from training.screens.qt.recorder import strokes

TYPES: dict[type[qt.QWidget], str] = {
    qt.QPushButton: "button",
    qt.QToolButton: "button",
    qt.QCheckBox: "checkbox",
    qt.QRadioButton: "radio",
    qt.QLineEdit: "text_input",
    qt.QPlainTextEdit: "text_input",
    qt.QDateEdit: "dropdown",
    qt.QComboBox: "dropdown",
    qt.QSpinBox: "spinner",
    qt.QDoubleSpinBox: "spinner",
    qt.QSlider: "slider",
    qt.QProgressBar: "progress_bar",
    qt.QScrollBar: "scrollbar",
}
Part = qt.QStyle.SubElement
INDICATORS = {"checkbox": Part.SE_CheckBoxIndicator, "radio": Part.SE_RadioButtonIndicator}


def box_of(rect: QRect | QRectF, widget: qt.QWidget) -> Box:
    """A rectangle of the widget, in the pixels of the screen."""
    placed = QRectF(rect).translated(widget.mapTo(widget.window(), QPoint()))
    left, top, right, bottom = (
        round(edge * widget.devicePixelRatioF())
        for edge in (placed.left(), placed.top(), placed.right(), placed.bottom())
    )
    return left, top, right, bottom


def elements(window: qt.QWidget) -> Iterator[tuple[Element, Box]]:
    """Each element, and the box that clips it."""
    controls = [
        found
        for widget in window.findChildren(qt.QWidget)
        if widget.isVisible()
        for found in _controls(widget)
    ]
    yield from controls
    plain = [control.box for control, _ in controls if control.type != "button"]
    painted = strokes(window)
    for stroke, following in zip(painted, [*painted[1:], None], strict=True):
        box, text = box_of(stroke.rect, window), " ".join(stroke.text.split())
        if following and following.text == stroke.text and following.rect.intersects(stroke.rect):
            continue  # Etched text is painted twice.
        owner = window.childAt(stroke.rect.center().toPoint()) or window
        if text:
            kind = "link" if owner.objectName() == LINK else "text"
            yield (
                Element(type=kind, box=box, text=text, enabled=owner.isEnabled()),
                box_of(stroke.clip, window),
            )
        elif not stroke.text and not any(truth.area(truth.overlap(box, other)) for other in plain):
            yield Element(type="icon", box=box, enabled=owner.isEnabled()), box_of(stroke.clip, window)


def _controls(widget: qt.QWidget) -> Iterator[tuple[Element, Box]]:
    if isinstance(widget, qt.QTableWidget):
        yield from _ticks(widget)
    kind = "image" if widget.objectName() == PICTURE else TYPES.get(type(widget))
    if not kind or isinstance(widget.parent(), qt.QComboBox | qt.QAbstractSpinBox):
        return
    if (
        isinstance(widget, qt.QToolButton)
        and widget.toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonIconOnly
    ):
        if widget.autoRaise():
            return
        kind = "icon"
    rect, checked = widget.rect(), None
    if isinstance(widget, qt.QCheckBox | qt.QRadioButton):
        option = qt.QStyleOptionButton()
        option.initFrom(widget)
        rect, checked = widget.style().subElementRect(INDICATORS[kind], option, widget), widget.isChecked()
    yield (
        Element(type=kind, box=box_of(rect, widget), checked=checked, enabled=widget.isEnabled()),
        _clip(widget),
    )


def _ticks(table: qt.QTableWidget) -> Iterator[tuple[Element, Box]]:
    for item in table.findItems("*", Qt.MatchFlag.MatchWildcard):
        if item.data(Qt.ItemDataRole.CheckStateRole) is not None:
            option = qt.QStyleOptionViewItem()
            option.rect = table.visualItemRect(item)
            option.features = qt.QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator
            box = box_of(
                table.style().subElementRect(Part.SE_ItemViewItemCheckIndicator, option, table),
                table.viewport(),
            )
            checked = item.checkState() == Qt.CheckState.Checked
            yield Element(type="checkbox", box=box, checked=checked), _clip(table.viewport())


def _clip(widget: qt.QWidget) -> Box:
    box, parent = box_of(widget.rect(), widget), widget.parentWidget()
    return truth.overlap(box, _clip(parent)) if parent else box
