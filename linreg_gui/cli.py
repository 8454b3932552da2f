"""The `linreg` command. Qt is imported only for a window, a picture or a video."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from linreg_core.base.translation import tr, use_language
from linreg_core.errors import InputError
from linreg_core.files.lessons import LESSONS, lesson_source
from linreg_gui.options.parser import parse_arguments
from linreg_gui.options.parser_words import language_asked


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # redirected on Windows, it would have no θ and no Chinese
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else arguments
    use_language(language_asked(arguments))
    try:
        if len(arguments) > 1 and all(map(os.path.isfile, arguments)):  # as when several are dropped on it
            raise InputError(tr("linreg opens one file at a time; choose one of them."))
        options = parse_arguments(arguments)
        if "list_lessons" in options:
            print("\n".join(f"{name:<17} {lesson_source(name)['title']}" for name in LESSONS))
        elif options.keys() & {"report", "export", "write_up"}:
            from linreg_gui.without_window import run_without_window

            run_without_window(options)
        else:
            gc.disable()  # the window collects on a timer, and importing makes no garbage
            from linreg_gui.shell.application import run_window

            return run_window(options)
        print(end="", flush=True)  # unlike stdout.flush(), this needs no console
    except InputError as error:
        _complain(str(error))
        return 2
    except MemoryError:
        _complain(tr("There is not enough memory for that; use fewer rows, columns or terms."))
        return 2
    except BrokenPipeError:  # as after `| head`
        os.dup2(
            os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno()
        )  # or Python's last flush would fail too
        return 141
    except KeyboardInterrupt:
        return 130
    return 0


def _complain(message: str) -> None:
    if sys.stderr:
        print(f"linreg: {message}", file=sys.stderr)
    else:  # started by a double-click on Windows
        from linreg_gui.shell.application import show_error

        show_error(message)
