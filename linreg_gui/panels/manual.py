"""The manual, in a window of its own that can stay open beside the work."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from linreg_core.base.translation import tr
from linreg_core.files.bundled import resource
from linreg_gui.widgets.basic import named, row

PAGES = (
    "window",
    "lecturing",
    "homework",
    "code",
    "exploring",
    "formulas",
    "statistics",
    "choosing",
    "maths",
    "files",
    "saved-files",
    "command-line",
    "python",
    "installing",
    "languages",
)


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Pictures are shrunk to the page's width."""
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        image = QImage(str(resource("manual", QUrl(name).fileName())))
        return (
            image
            if image.isNull()
            else image.scaledToWidth(
                max(self.window().width() * 7 // 10, 1), Qt.TransformationMode.SmoothTransformation
            )
        )


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        line = parent.fontMetrics().height()
        self.resize(min(66 * line, parent.width()), round(0.9 * parent.height()))
        self._paths = [resource("manual", f"{name}.md") for name in PAGES]
        self.contents, self.page = QListWidget(), _Page()
        named(self.contents, "manual_pages", tr("The manual's pages"))
        named(self.page, "manual", tr("Manual"))
        self.contents.addItems(
            [path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ") for path in self._paths]
        )
        self.contents.setFixedWidth(11 * line)
        self.contents.currentRowChanged.connect(
            lambda row: self.page.setSource(QUrl.fromLocalFile(self._paths[row]))
        )
        self.page.document().setDocumentMargin(line)
        self.page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setLayout(row(self.contents, self.page, margin=10))
        self.contents.setCurrentRow(0)
