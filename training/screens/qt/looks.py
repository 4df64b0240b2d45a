"""The style, palette and font of one Qt screen."""

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from training.screens import colours, fonts
from training.screens.batch import Batch
from training.screens.dice import Dice

Role = QPalette.ColorRole


def dress(application: QApplication, dice: Dice, batch: Batch) -> str:
    """Gives the application a new look, and returns its name."""
    style = dice.pick("Windows", "Windows", "Fusion", "Fusion", "sheet")
    scheme = colours.scheme(dice, dark=style != "Windows" and dice.chance(0.25), legacy=style != "sheet")
    application.setStyleSheet("")
    application.setStyle("Fusion" if style == "sheet" else style)
    application.setPalette(_palette(scheme, dice))
    font = QFont(dice.choice(fonts.SYSTEM[batch.split]))
    font.setPixelSize(dice.pick(11, 11, 12, 12, 12, 13, 13, 14, 15))
    if batch.smoothing == "aliased":
        font.setStyleStrategy(QFont.StyleStrategy.NoAntialias)
    application.setFont(font)
    if style == "sheet":
        application.setStyleSheet(_sheet(scheme, dice))
    return f"qt-{style.lower()}"


def _palette(scheme: colours.Scheme, dice: Dice) -> QPalette:
    palette = QPalette(QColor(scheme.panel), QColor(scheme.page))
    for role, colour in (
        (Role.Base, scheme.field),
        (Role.AlternateBase, scheme.panel),
        (Role.Highlight, dice.pick(scheme.accent, "#000080")),
        (Role.HighlightedText, "#ffffff"),
        (Role.Link, scheme.link),
        (Role.PlaceholderText, scheme.faint),
    ):
        palette.setColor(role, QColor(colour))
    if not scheme.dark and dice.chance(0.6):
        palette.setColor(Role.Light, QColor("#ffffff"))
        palette.setColor(Role.Dark, QColor(scheme.faint))
    faint = QColor(scheme.faint).lighter(100 if scheme.dark else dice.pick(100, 100, 100, 112))
    for role in (Role.WindowText, Role.Text, Role.ButtonText):
        palette.setColor(role, QColor(scheme.ink))
        palette.setColor(QPalette.ColorGroup.Disabled, role, faint)
    palette.setColor(QPalette.ColorGroup.Disabled, Role.Base, QColor(scheme.page))
    return palette


def _sheet(scheme: colours.Scheme, dice: Dice) -> str:
    edge = f"border: 1px solid {scheme.line}; border-radius: {dice.pick(0, 2, 4, 6)}px"
    face, ink = dice.pick((scheme.face, scheme.ink), (scheme.accent, "#ffffff"))
    return f"""
        QPushButton {{ {edge}; background: {face}; color: {ink}; padding: {dice.randint(3, 7)}px 14px }}
        QPushButton:disabled {{ background: {scheme.page}; color: {scheme.faint} }}
        QLineEdit#field, QPlainTextEdit {{ {edge}; padding: {dice.randint(1, 5)}px }}
        QGroupBox {{ font-weight: bold }}
    """
