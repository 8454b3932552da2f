"""Pictures and videos, from the command line and from the window."""

import os
import subprocess
import sys
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from linreg_core.output.figure_options import FigureOptions
from linreg_core.setup.view_list import VIEWS
from linreg_gui.cli import main

SMALL = ["--width", "640", "--height", "360"]


# These show the table and no run: grey points, and a correlation of 1.
OWN_INKS = {"columns": [0xA3, 0xA3, 0xA3], "correlations": [0x14, 0x54, 0x9C]}


def orange(picture, view=None):
    """Where the first run's colour is, or this view's own."""
    return (
        np.abs(np.asarray(picture.convert("RGB"), int) - OWN_INKS.get(view, [0xD5, 0x5E, 0x00])).max(axis=2)
        < 50
    )


@pytest.mark.parametrize("view", ["all", *VIEWS])
def test_every_view_in_every_format(qtbot, tmp_path, view):
    paths = [tmp_path / f"out.{suffix}" for suffix in ("png", "jpg", "svg", "pdf")]
    assert main(["--view", view, "--step", "9", *SMALL, *(f"--export={path}" for path in paths)]) == 0
    for path, kind in zip(paths, ("PNG", "JPEG"), strict=False):
        picture = Image.open(path)
        assert (picture.format, picture.size) == (kind, (640, 360)) and orange(picture, view)[60:].sum() > 40
    svg = ElementTree.parse(paths[2])
    assert "Profit = " in "".join(svg.getroot().itertext()) and not svg.findall(".//{*}image")
    assert all(text.get("font-family").endswith(", sans-serif") for text in svg.findall(".//{*}text"))
    assert paths[3].read_bytes().startswith(b"%PDF") and b"/Subtype /Image" not in paths[3].read_bytes()


def test_column_names_stay_text_in_svg_and_no_display_is_needed(tmp_path):
    (tmp_path / "odd.csv").write_text("<script>&x,y\n1,2\n2,5\n3,5\n")
    environment = {
        name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")
    }
    command = [
        sys.executable,
        "-c",
        "import sys, linreg_gui.cli as c; sys.exit(c.main())",
        "odd.csv",
        "--export",
        "odd.svg",
    ]
    assert subprocess.run(command, cwd=tmp_path, env=environment).returncode == 0
    svg = ElementTree.parse(tmp_path / "odd.svg")
    assert "<script>&x" in [text.text for text in svg.findall(".//{*}text")] and not svg.findall(
        ".//{*}script"
    )


def frames_of(path):
    if path.suffix == ".gif":
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(path))]
    with av.open(str(path)) as container:
        stream = container.streams.video[0]
        assert (stream.codec_context.name, stream.codec_context.pix_fmt) == ("h264", "yuv420p")
        return [frame.to_image() for frame in container.decode(stream)]


@pytest.mark.parametrize(("suffix", "count"), [("gif", 20), ("mp4", 30)])
def test_a_video_shows_the_point_moving_over_the_chosen_updates(qtbot, tmp_path, suffix, count):
    common = ["--view", "contour", *SMALL]
    assert (
        main(
            [
                *common,
                "--seconds",
                "1",
                "--first-step",
                "2",
                "--step",
                "60",
                f"--export={tmp_path}/out.{suffix}",
            ]
        )
        == 0
    )
    frames = frames_of(tmp_path / f"out.{suffix}")
    assert min(frames[0].getpixel((2, 2))) >= (255 if suffix == "gif" else 250)
    tops = [60 + np.flatnonzero(orange(frame)[60:].sum(axis=1) >= 3)[0] for frame in frames]
    assert len(frames) == count and tops[0] > tops[count // 2] > tops[-1]
    for step, top in (("2", tops[0]), ("60", tops[-1])):
        assert main([*common, "--step", step, f"--export={tmp_path}/still.png"]) == 0
        assert 60 + np.flatnonzero(orange(Image.open(tmp_path / "still.png"))[60:].sum(axis=1) >= 3)[
            0
        ] == pytest.approx(top, abs=2)


def test_an_mp4_is_tagged_and_converted_as_bt709(qtbot, tmp_path, monkeypatch):
    colours = [(0xD5, 0x5E, 0x00), (0x00, 0x72, 0xB2), (0x00, 0x9E, 0x73), (255, 255, 255), (0, 0, 0)]
    bands = Image.fromarray(np.array([colours], np.uint8)).resize((640, 360), Image.Resampling.NEAREST)
    monkeypatch.setattr("linreg_gui.export.video.painter_of", lambda *_: lambda *_: bands)
    assert main([*SMALL, "--seconds", "0.5", f"--export={tmp_path}/out.mp4"]) == 0
    with av.open(str(tmp_path / "out.mp4")) as container:
        codec = container.streams.video[0].codec_context
        # In H.273, 1 is BT.709; for the range, FFmpeg's 1 is 16 to 235.
        assert (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range) == (1, 1, 1, 1)
        planes = next(container.decode(video=0)).planes
        luma, blue, red = (
            np.frombuffer(plane, np.uint8)[plane.width // 10 : plane.width : plane.width // 5].astype(float)
            for plane in planes
        )
    # The standard's own matrix, so that the decoder's choice cannot hide the encoder's.
    y, cb, cr = (luma - 16) / 219, (blue - 128) / 224, (red - 128) / 224
    shown = 255 * np.column_stack([y + 1.5748 * cr, y - 0.1873 * cb - 0.4681 * cr, y + 1.8556 * cb])
    assert shown == pytest.approx(np.array(colours), abs=3)


def test_without_the_video_extra_mp4_says_how_to_get_it(qtbot, tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "av", None)
    assert main([f"--export={tmp_path}/out.mp4"]) == 2
    assert "[video]" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_video_from_the_menu(app, tmp_path):
    app.menu("export_video")
    for name, value in (("width", "480"), ("height", "300"), ("seconds", "0.5")):
        app.type(name, value, then=Qt.Key.Key_Tab)
    app.click("export")
    app.give_file(tmp_path / "clip")
    frames = frames_of(tmp_path / "clip.gif")
    assert len(frames) == 10 and frames[0].size == (480, 300) and "Exported clip.gif" in app.message


def test_the_window_stays_usable_during_a_video_and_cancel_leaves_no_file(app, tmp_path):
    (tmp_path / "out").mkdir()
    app.window.exporter.export(tmp_path / "out" / "long.mp4", FigureOptions(seconds=120))
    app.wait(app.window.status.progress.isVisible)
    app.workspace.set_run(solver="sgd")
    app.press("Right", settle=False)
    app.wait(lambda: app.run.run.solver == "sgd" and app.run.update > 0)
    assert app.window.worker.busy_with("export")
    app.click("cancel")
    assert not list((tmp_path / "out").iterdir())


def test_copying_a_picture(app):
    app.press("Ctrl+Shift+C")
    assert QApplication.clipboard().image().size().toTuple() == (1600, 900)
