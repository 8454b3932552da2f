"""The window, opened from Python. In a process of its own, it neither blocks a kernel nor ends with it."""

import os
import pickle
import subprocess
import sys
import threading

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.document import Document
from linreg_gui.shell.application import lacks_display, make_application, run_window

READY = b"ready"


def open_window(document: Document, wait: bool) -> None:
    refusal = InputError(tr("There is no display to open a window on; use figure or player."))
    if lacks_display():
        raise refusal
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        start_new_session=True,  # out of reach of the kernel's interrupt
    )
    assert child.stdin and child.stdout
    with child.stdin, child.stdout:
        # Qt ends a process that cannot reach its display.
        if has_started := any(line.strip() == READY for line in child.stdout):
            pickle.dump(document, child.stdin, pickle.HIGHEST_PROTOCOL)  # by pipe, never by file
    if wait or not has_started:
        child.wait()
    else:
        threading.Thread(target=child.wait, daemon=True).start()
    if not has_started:
        raise refusal


if __name__ == "__main__":
    make_application()
    print(READY.decode(), flush=True)
    sys.exit(run_window({"document": pickle.load(sys.stdin.buffer)}))
