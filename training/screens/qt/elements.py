"""The elements of a Qt window, from its widgets and from what they paint."""

from collections.abc import Iterator

from PySide6 import QtWidgets
from PySide6.QtCore import QPoint, QRect, QRectF, Qt

from training.dataset import Box, Element
from training.screens import truth
from training.screens.qt.forms import LINK, PICTURE
from training.screens.qt.recorder import strokes

TYPES: dict[type[QtWidgets.QWidget], str] = {
    QtWidgets.QPushButton: "button",
    QtWidgets.QToolButton: "button",
    QtWidgets.QCheckBox: "checkbox",
    QtWidgets.QRadioButton: "radio",
    QtWidgets.QLineEdit: "text_input",
    QtWidgets.QPlainTextEdit: "text_input",
    QtWidgets.QDateEdit: "dropdown",
    QtWidgets.QComboBox: "dropdown",
    QtWidgets.QSpinBox: "spinner",
    QtWidgets.QDoubleSpinBox: "spinner",
    QtWidgets.QSlider: "slider",
    QtWidgets.QProgressBar: "progress_bar",
    QtWidgets.QScrollBar: "scrollbar",
}
Part = QtWidgets.QStyle.SubElement
INDICATORS = {"checkbox": Part.SE_CheckBoxIndicator, "radio": Part.SE_RadioButtonIndicator}


def box_of(rect: QRect | QRectF, widget: QtWidgets.QWidget) -> Box:
    """A rectangle of the widget, in the pixels of the screen."""
    placed = QRectF(rect).translated(widget.mapTo(widget.window(), QPoint()))
    left, top, right, bottom = (
        round(edge * widget.devicePixelRatioF())
        for edge in (placed.left(), placed.top(), placed.right(), placed.bottom())
    )
    return left, top, right, bottom


def elements(window: QtWidgets.QWidget) -> Iterator[tuple[Element, Box]]:
    """Each element, and the box that clips it."""
    controls = [
        found
        for widget in window.findChildren(QtWidgets.QWidget)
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


def _controls(widget: QtWidgets.QWidget) -> Iterator[tuple[Element, Box]]:
    if isinstance(widget, QtWidgets.QTableWidget):
        yield from _ticks(widget)
    kind = "image" if widget.objectName() == PICTURE else TYPES.get(type(widget))
    if not kind or isinstance(widget.parent(), QtWidgets.QComboBox | QtWidgets.QAbstractSpinBox):
        return
    if (
        isinstance(widget, QtWidgets.QToolButton)
        and widget.toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonIconOnly
    ):
        if widget.autoRaise():
            return
        kind = "icon"
    rect, checked = widget.rect(), None
    if isinstance(widget, QtWidgets.QCheckBox | QtWidgets.QRadioButton):
        option = QtWidgets.QStyleOptionButton()
        option.initFrom(widget)
        rect, checked = widget.style().subElementRect(INDICATORS[kind], option, widget), widget.isChecked()
    yield (
        Element(type=kind, box=box_of(rect, widget), checked=checked, enabled=widget.isEnabled()),
        _clip(widget),
    )


def _ticks(table: QtWidgets.QTableWidget) -> Iterator[tuple[Element, Box]]:
    for item in table.findItems("*", Qt.MatchFlag.MatchWildcard):
        if item.data(Qt.ItemDataRole.CheckStateRole) is not None:
            option = QtWidgets.QStyleOptionViewItem()
            option.rect = table.visualItemRect(item)
            option.features = QtWidgets.QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator
            box = box_of(
                table.style().subElementRect(Part.SE_ItemViewItemCheckIndicator, option, table),
                table.viewport(),
            )
            checked = item.checkState() == Qt.CheckState.Checked
            yield Element(type="checkbox", box=box, checked=checked), _clip(table.viewport())


def _clip(widget: QtWidgets.QWidget) -> Box:
    box, parent = box_of(widget.rect(), widget), widget.parentWidget()
    return truth.overlap(box, _clip(parent)) if parent else box
