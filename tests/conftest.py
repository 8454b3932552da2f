import os
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # where the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
