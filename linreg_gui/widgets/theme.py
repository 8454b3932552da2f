"""Colours, sizes and fonts, for the widgets and the views alike."""

from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGuiApplication, QPalette

TEXT_PIXELS = 13
# On and off lengths in pixels. A run is told by its dashes as well as by its colour.
DASHES = ((), (11, 5), (3, 4), (13, 4, 3, 4), (20, 6), (6, 6), (13, 4, 3, 4, 3, 4), (3, 9))


@dataclass(frozen=True)
class Theme:
    dark: bool
    paper: str
    panel: str
    rule: str
    grid: str
    ink: str
    muted: str
    accent: str
    good: str
    warning: str
    bad: str
    points: str  # data, contours and the surface are neutral: colour belongs to the runs
    contours: str
    valley: str  # the contours' fill, from the bottom
    ridge: str  # to the top
    runs: tuple[str, ...]  # after Okabe and Ito's palette for colour-blind viewers
    scale: float = 1.0
    presented: bool = False

    def scaled(self, scale: float) -> "Theme":
        return replace(self, scale=scale)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def run_colour(self, run_id: int) -> str:
        return self.runs[run_id % len(self.runs)]

    def run_dashes(self, run_id: int) -> tuple[float, ...]:
        return tuple(length * self.scale for length in DASHES[run_id % len(DASHES)])

    def font(self, size: float = 1.0, bold: bool = False) -> QFont:
        return _font(self.px(TEXT_PIXELS * size), bold)[0]

    def metrics(self, size: float = 1.0, bold: bool = False) -> QFontMetricsF:
        return _font(self.px(TEXT_PIXELS * size), bold)[1]

    def palette(self) -> QPalette:
        role = QPalette.ColorRole
        palette = QPalette(QColor(self.paper), QColor(self.panel))
        for roles, colour in (
            ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), self.ink),
            ((role.Base, role.ToolTipBase, role.HighlightedText), self.paper),
            ((role.Highlight, role.Accent, role.Link), self.accent),
            ((role.AlternateBase,), self.panel),
            ((role.PlaceholderText,), self.muted),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, mix(self.muted, self.panel, 0.4))
        return palette

    def style_sheet(self) -> str:
        px, chosen = self.px, mix(self.paper, self.accent, 0.16).name()
        return f"""
            QWidget {{ font-size: {px(TEXT_PIXELS)}px; }}
            QLabel[role="heading"] {{ font-weight: bold; }}
            QLabel[role="muted"] {{ color: {self.muted}; }}
            QLabel[role="warning"] {{ color: {self.warning}; }}
            QLabel[role="good"] {{ color: {self.good}; }}
            QLabel[role="bad"] {{ color: {self.bad}; }}
            QLabel[role="field"] {{ min-width: {px(98)}px; }}
            QLabel[role="phase"] {{ font-size: {px(TEXT_PIXELS * 1.25)}px; color: {self.accent}; }}
            QAbstractSlider[role="large"] {{ font-size: {px(TEXT_PIXELS * 1.4)}px; }}
            QLabel[role="caption"] {{ font-size: {px(TEXT_PIXELS * 1.25)}px; }}
            QFrame[role="paper"] {{ background: {self.paper}; }}
            QFrame[role="bar"] {{ background: {self.panel}; border-top: 1px solid {self.rule}; }}
            QFrame[role="info"] {{ background: {chosen}; }}
            QFrame[role="error"], QFrame[role="fault"] {{ background: {mix(self.paper, self.bad, 0.16).name()}; }}
            QPushButton, QToolButton {{
                background: {self.paper}; border: 1px solid {self.rule};
                border-radius: {px(5)}px; padding: {px(3)}px {px(7)}px;
            }}
            QToolButton {{ padding: {px(3)}px {px(2)}px; }}
            QToolButton[role="flat"] {{ background: transparent; border-color: transparent; padding: {px(2)}px; }}
            QToolButton[role="quiet"], QToolButton[role="tab"], QPushButton[role="link"] {{
                background: transparent; border-color: transparent; padding: {px(1)}px {px(2)}px; color: {self.muted};
            }}
            QToolButton[role="tab"], QPushButton[role="link"] {{ color: {self.accent}; }}
            QToolButton[role="page"] {{
                background: transparent; border: 0; border-bottom: {px(2)}px solid transparent; border-radius: 0;
                padding: {px(4)}px {px(5)}px; color: {self.muted};
            }}
            QFrame[role="top"] {{ background: {self.panel}; border-bottom: 1px solid {self.rule}; }}
            QLabel[role="callout"] {{
                background: {self.ink}; color: {self.paper}; border-radius: {px(5)}px; padding: {px(4)}px {px(8)}px;
            }}
            QPushButton:hover, QToolButton:hover, QPushButton:checked, QToolButton:checked {{ background: {chosen}; }}
            QToolButton[role="page"]:checked {{
                background: transparent; color: {self.ink}; border-bottom-color: {self.accent};
            }}
            QToolButton[role="fold"], QToolButton[role="notes"] {{
                background: transparent; border-color: transparent; padding: 0; color: {self.muted};
            }}
            QToolButton[role="notes"] {{ color: {self.warning}; }}
            QToolButton[role="primary"] {{ background: {self.accent}; border-color: {self.accent}; }}
            QPushButton:focus, QToolButton:focus {{ border-color: {self.ink}; }}
            QToolButton::menu-indicator {{ image: none; }}
            QComboBox, QAbstractSpinBox, QLineEdit {{ min-height: {px(22)}px; }}
            QListView, QTableView, QTextEdit, QPlainTextEdit {{ border: 1px solid {self.rule}; }}
            QListView, QTableView {{ selection-background-color: {chosen}; selection-color: {self.ink}; }}
            QListView::indicator:unchecked, QCheckBox::indicator:unchecked {{
                border: 1px solid {self.muted}; border-radius: 2px; background: {self.paper};
            }}
            QTableView {{ gridline-color: {self.grid}; }}
            QHeaderView::section {{
                background: {self.panel}; border: 0; border-bottom: 1px solid {self.grid}; padding: {px(2)}px {px(6)}px;
            }}
            QTabBar::tab {{
                color: {self.muted}; padding: {px(2)}px {px(9)}px; border-top: {px(2)}px solid {self.grid};
            }}
            QTabBar::tab:selected {{ color: {self.ink}; border-top-color: {self.accent}; }}
            QSplitter::handle {{ background: {self.rule}; }}
            QToolTip {{ color: {self.ink}; background: {self.paper}; border: 1px solid {self.rule}; padding: 4px; }}
        """


LIGHT = Theme(
    dark=False,
    paper="#ffffff",
    panel="#f5f6f8",
    rule="#d5d9e0",
    grid="#eceef2",
    ink="#1c2330",
    muted="#5d6778",
    accent="#1f66b3",
    good="#007a58",
    warning="#935b00",
    bad="#bf2b2b",
    points="#a3a3a3",
    contours="#8a8a8a",
    valley="#d6d6d6",
    ridge="#fdfdfd",
    runs=("#d55e00", "#0062a3", "#00704a", "#9932e6", "#b98500", "#2f9fd8", "#a02c5e", "#6b4a2b"),
)
DARK = Theme(
    dark=True,
    paper="#14181f",
    panel="#1d222b",
    rule="#39414f",
    grid="#232934",
    ink="#e9edf3",
    muted="#a0aabb",
    accent="#62a8f0",
    good="#45cfa0",
    warning="#f0b84d",
    bad="#ff8080",
    points="#70747a",
    contours="#85888d",
    valley="#3a3d43",
    ridge="#171a20",
    runs=("#ff8c3a", "#62b8f5", "#2fd3a0", "#bb55ff", "#f0d542", "#b5e6ff", "#ee92cb", "#d1ab84"),
)
THEMES = {"light": LIGHT, "dark": DARK}


def mix(first: str, second: str, share: float) -> QColor:
    a, b = QColor(first), QColor(second)
    channels = (a.redF(), b.redF()), (a.greenF(), b.greenF()), (a.blueF(), b.blueF())
    return QColor.fromRgbF(*(x + share * (y - x) for x, y in channels))


def forget_fonts() -> None:
    """Call it when the application's font has changed."""
    _font.cache_clear()


@lru_cache(maxsize=256)
def _font(pixels: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(QGuiApplication.font())
    font.setPixelSize(max(pixels, 1))
    font.setBold(bold)
    return font, QFontMetricsF(font)
