"""Renders a batch of Qt windows, off screen."""

import os

import numpy as np
import shiboken6
from PySide6 import QtWidgets
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage

from training.dataset import Pixels
from training.screens import colours, truth
from training.screens.batch import HEIGHT, SCALES, SCREEN, WIDTH, Batch
from training.screens.dice import Dice
from training.screens.qt.elements import box_of, elements
from training.screens.qt.forms import Forms
from training.screens.qt.looks import dress


def render(batch: Batch) -> None:
    # Qt's styles break up below 100%.
    scale = max(batch.dice().choice(SCALES), 1.0)
    os.environ.update(QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR=str(scale))
    application = QtWidgets.QApplication([])
    for screen in range(batch.size):
        dice = batch.dice(screen)
        look = dress(application, dice, batch)
        desktop = _desktop(dice, int(WIDTH / scale) + 1, int(HEIGHT / scale) + 1)
        application.processEvents()
        target = dice.choice(
            desktop.findChildren(QtWidgets.QAbstractButton) + desktop.findChildren(QtWidgets.QLineEdit)
        )
        target.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
        target.setFocus(dice.pick(Qt.FocusReason.TabFocusReason, *[Qt.FocusReason.MouseFocusReason] * 3))
        application.processEvents()

        windows = desktop.subWindowList(QtWidgets.QMdiArea.WindowOrder.StackingOrder)
        frames = [box_of(window.rect(), window) for window in windows]
        seen = [
            found
            for depth, window in enumerate(windows)
            for element, clip in elements(window)
            if (found := truth.visible(element, truth.overlap(clip, SCREEN), frames[depth + 1 :]))
        ]
        pixels = _pixels(desktop)
        truth.point_at(box_of(target.rect(), target), pixels, seen, scale, dice)
        batch.save(screen, pixels, look, scale, seen)
        shiboken6.delete(desktop)


def _desktop(dice: Dice, width: int, height: int) -> QtWidgets.QMdiArea:
    desktop, forms = QtWidgets.QMdiArea(), Forms(dice)
    desktop.setBackground(QColor(colours.deep(dice)))
    desktop.setFrameShape(QtWidgets.QFrame.Shape.NoFrame)
    desktop.setFixedSize(width, height)
    left, top = dice.pick((0, 0), (dice.randint(0, 90), dice.randint(0, 50)))
    desktop.addSubWindow(forms.main_window(width)).setGeometry(left, top, width - 2 * left, height - 2 * top)
    if dice.chance(0.3):
        desktop.addSubWindow(forms.dialog()).move(dice.randint(20, width // 2), dice.randint(40, height // 2))
    desktop.show()
    return desktop


def _pixels(desktop: QtWidgets.QWidget) -> Pixels:
    image = desktop.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return rows[:HEIGHT, :WIDTH, :3].copy()
