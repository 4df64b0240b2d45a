"""A paint device that notes where a widget draws its text and its icons, which Qt does not otherwise tell."""

from dataclasses import dataclass

from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPaintDevice, QPaintEngine, QPixmap, QRegion, QTextItem
from PySide6.QtWidgets import QWidget

Metric = QPaintDevice.PaintDeviceMetric
ICON_SIDES = (7, 48)
"""The least and the greatest side of an icon, in logical pixels."""


@dataclass
class Stroke:
    """A line of text or, without text, an icon."""

    rect: QRectF
    clip: QRectF
    text: str = ""


def strokes(widget: QWidget) -> list[Stroke]:
    device = _Device(widget)
    widget.render(device, QPoint())
    return device.engine.strokes


class _Engine(QPaintEngine):
    def __init__(self) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.strokes: list[Stroke] = []
        self._pen_stop = QPointF()

    def drawTextItem(self, start: QPointF, item: QTextItem) -> None:  # type: ignore[override]  # noqa: N802
        ink = QFontMetricsF(item.font()).tightBoundingRect(item.text().rstrip()).translated(start)
        stroke, transform = self._placed(ink, item.text()), self.painter().deviceTransform()
        gap, self._pen_stop = (
            transform.map(start) - self._pen_stop,
            transform.map(start + QPointF(item.width(), 0)),
        )
        last = self.strokes[-1] if self.strokes else None
        if last and last.text and gap.manhattanLength() < 1:
            # A mnemonic or a fallback font splits a line into several items.
            last.rect, last.text = last.rect.united(stroke.rect), last.text + stroke.text
        elif stroke.text:
            self.strokes.append(stroke)

    def drawPixmap(self, target: QRectF, pixmap: QPixmap, _source: QRectF) -> None:  # type: ignore[override]  # noqa: N802
        least, greatest = ICON_SIDES
        if (
            pixmap.hasAlphaChannel()
            and least <= target.width() <= greatest
            and abs(target.width() - target.height()) < 3
        ):
            opaque, shrink = QRegion(pixmap.mask()).boundingRect().toRectF(), target.width() / pixmap.width()
            self.strokes.append(
                self._placed(QRectF(target.topLeft() + opaque.topLeft() * shrink, opaque.size() * shrink))
            )

    def _placed(self, rect: QRectF, text: str = "") -> Stroke:
        painter = self.painter()
        clip = self.systemClip().boundingRect().toRectF()
        if painter.hasClipping():
            clip &= painter.deviceTransform().mapRect(painter.clipBoundingRect())
        return Stroke(painter.deviceTransform().mapRect(rect), clip, text)

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def _ignore(self, *_: object) -> bool:
        return True

    begin = end = updateState = drawPath = drawPolygon = drawImage = drawTiledPixmap = _ignore  # type: ignore[assignment]  # noqa: N815


class _Device(QPaintDevice):
    def __init__(self, widget: QWidget) -> None:
        super().__init__()
        self.engine = _Engine()
        self._like = QPixmap(widget.size())

    def paintEngine(self) -> QPaintEngine:  # noqa: N802
        return self.engine

    def metric(self, metric: Metric) -> int:
        return self._like.metric(metric)
