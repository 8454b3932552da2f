"""Keys as this system spells them: what is Ctrl+O elsewhere is ⌘O on a Mac."""

from PySide6.QtGui import QKeySequence


def key_name(keys: str) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def control_key() -> str:
    return key_name("Ctrl+A").removesuffix("A").removesuffix("+")
