import os
from pathlib import Path

import pytest

from linreg_core.base.translation import use_language

os.environ["LANGUAGE"] = "en"
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # where the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    use_language("en")
