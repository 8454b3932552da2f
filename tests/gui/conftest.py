import threading

import pytest

from linreg_gui.shell.application import make_application
from tests.gui.driver import Driver


@pytest.fixture
def launch(qtbot, tmp_path):
    """Opens the window with command-line arguments. A fault, a Qt warning or a surviving thread fails the test."""
    make_application()
    drivers = []

    def launched(*arguments, **options):
        drivers.append(Driver(tmp_path / "preferences", *arguments, **options))
        return drivers[-1]

    yield launched
    faults = [each.message for each in drivers if each.window.banner.property("role") == "fault"]
    for each in drivers:
        each.close()
    assert not faults
    assert not [thread.name for thread in threading.enumerate() if thread.name.startswith("linreg")]


@pytest.fixture
def app(launch):
    return launch()


@pytest.fixture
def csv(tmp_path):
    """y = 3 + 2 × size, give or take."""
    rows = [f"{i * 7 % 5},{i},{'ab'[i % 2]},{3 + 2 * i + (i % 3 - 1)}" for i in range(40)]
    (tmp_path / "data.csv").write_text("\n".join(["noise,size,kind,y", *rows]))
    return tmp_path / "data.csv"
