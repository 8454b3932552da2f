"""Encodes frames as GIF or MP4."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from linreg_core.base.progress import Progress
from linreg_core.errors import InputError
from linreg_core.output.formats import FigureOptions

FRAME_RATES = {".gif": 20, ".mp4": 30}
MOST_GIF_PIXELS = 10**9  # in all its frames, which Pillow holds in memory

Painter = Callable[[int], Image.Image]


def write(path: Path, count: int, paint: Painter, options: FigureOptions, progress: Progress) -> None:
    def frames() -> Iterator[Image.Image]:
        for index in range(count):
            progress(index / count)
            yield paint(index)

    if path.suffix.lower() == ".mp4":
        _write_mp4(path, frames(), options)
    elif count * options.width * options.height > MOST_GIF_PIXELS:
        raise InputError(
            "That GIF would have over a billion pixels; make it shorter or smaller, or export an MP4."
        )
    else:
        _write_gif(path, frames(), [paint(count // 2), paint(count - 1)])


def _write_gif(path: Path, frames: Iterator[Image.Image], samples: list[Image.Image]) -> None:
    """One palette for all frames and no dither: far faster, and nothing shimmers."""
    palette = _palette(samples)
    indexed = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    next(indexed).save(
        path,
        save_all=True,
        append_images=indexed,
        duration=1000 // FRAME_RATES[".gif"],
        loop=0,
    )


def _palette(samples: list[Image.Image]) -> Image.Image:
    """The commonest colours exactly, since they are the flat fills; the rest spread over what is left."""
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * height))
    counted: list[Any] = sheet.getcolors(2**20) or []
    paper, *fills = [colour for _, colour in sorted(counted, reverse=True)[:55]]
    palette = sheet.quantize(200, Image.Quantize.MAXCOVERAGE)
    colours = np.reshape([*chain(*fills), *(palette.getpalette() or [])[: 3 * 200]], (-1, 3))
    # Pillow matches colours coarsely, and would take one that is nearly the paper's for it.
    distinct = colours[np.abs(colours - paper).max(axis=1) > 8]
    palette.putpalette([*paper, *distinct.ravel().tolist()])
    return palette


def _write_mp4(path: Path, frames: Iterator[Image.Image], options: FigureOptions) -> None:
    """H.264 in 4:2:0 with even sides, which is what PowerPoint and Keynote play."""
    try:
        import av
    except ImportError:
        raise InputError(
            'MP4 needs the video extra: run pip install ".[video]" in linreg\'s folder, or export a GIF.'
        ) from None
    with av.open(str(path), "w", format="mp4", options={"movflags": "+faststart"}) as container:
        stream = container.add_stream(
            "libx264", rate=FRAME_RATES[".mp4"], options={"crf": "18", "preset": "veryfast"}
        )
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = options.width // 2 * 2, options.height // 2 * 2, "yuv420p"
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_image(frame)))
        container.mux(stream.encode())
