"""Encodes frames as GIF or MP4."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from PIL import Image

from linreg_core.base.packaged import IS_APPLICATION
from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.atomic_write import replacing
from linreg_core.output.figure_options import FigureOptions
from linreg_core.output.slides import paced
from linreg_core.playhead.timeline import Timeline
from linreg_gui.export.formats import ExportJob
from linreg_gui.export.pictures import only_slide, painter_of

GIF_RATE, MP4_RATE = 20, 30  # frames a second
MOST_GIF_PIXELS = 10**9  # in all its frames, which Pillow holds in memory


def write_gif(job: ExportJob, path: Path, progress: Progress) -> None:
    playheads, paint = _playheads(job, GIF_RATE), painter_of(job, only_slide(job, progress), progress)
    if len(playheads) * job.options.width * job.options.height > MOST_GIF_PIXELS:
        raise InputError(
            tr("That GIF would have over a billion pixels; make it shorter or smaller.")
            if IS_APPLICATION
            else tr(
                "That GIF would have over a billion pixels; make it shorter or smaller, or export an MP4."
            )
        )
    samples = [paint(playheads[index], True) for index in (len(playheads) // 2, -1)]
    with replacing(path, job.outcome.table) as draft:
        save_gif(draft, _frames(paint, playheads, progress), samples)


def write_mp4(job: ExportJob, path: Path, progress: Progress) -> None:
    if IS_APPLICATION:
        raise InputError(tr("This application does not write MP4; export a GIF."))
    frames = _frames(
        painter_of(job, only_slide(job, progress), progress), _playheads(job, MP4_RATE), progress
    )
    with replacing(path, job.outcome.table) as draft:
        _write_mp4(draft, frames, job.options)


def _frames(
    paint: Callable[[Fraction, bool], Image.Image], playheads: list[Fraction], progress: Progress
) -> Iterator[Image.Image]:
    for index, playhead in enumerate(playheads):
        progress(index / len(playheads))
        yield paint(playhead, True)


def save_gif(
    path: Path | BinaryIO, frames: Iterator[Image.Image], samples: list[Image.Image], repeats: bool = True
) -> None:
    """One palette for all frames and no dither: far faster, and nothing shimmers."""
    palette = _palette(samples)
    indexed = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    next(indexed).save(
        path,
        save_all=True,
        append_images=indexed,
        duration=1000 // GIF_RATE,
        format="GIF",
        **({"loop": 0} if repeats else {}),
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
            tr('MP4 needs the video extra: run pip install ".[video]" in linreg\'s folder, or export a GIF.')
        ) from None
    with av.open(str(path), "w", format="mp4", options={"movflags": "+faststart"}) as container:
        stream = container.add_stream("libx264", rate=MP4_RATE, options={"crf": "18", "preset": "veryfast"})
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = options.width // 2 * 2, options.height // 2 * 2, "yuv420p"
        # HD players assume BT.709, and would shift the runs' colours if it were anything else.
        codec.colorspace = codec.color_primaries = codec.color_trc = codec.color_range = 1
        for frame in frames:
            picture = av.VideoFrame.from_image(frame)
            container.mux(
                stream.encode(
                    picture.reformat(
                        codec.width, codec.height, "yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG"
                    )
                )
            )
        container.mux(stream.encode())


def _playheads(job: ExportJob, frame_rate: int) -> list[Fraction]:
    """Paced as automatic playback is."""
    timeline, options = Timeline(job.outcome, job.document.current.display), job.options
    if not timeline.end:
        raise InputError(
            tr("The normal equation has no updates to film; choose a descent, or export a picture.")
        )
    last_step = timeline.leader.updates if options.step is None else options.step
    if not options.first_step < last_step <= timeline.leader.updates:
        raise InputError(
            tr(
                "A video runs from one update to a later one, up to {updates:,}, "
                "not from {first_step:,} to {last_step:,}.",
                updates=timeline.leader.updates,
                first_step=options.first_step,
                last_step=last_step,
            )
        )
    first = timeline.playhead_for(options.first_step)
    last = timeline.end if options.step is None else timeline.playhead_for(last_step)
    return paced(timeline, first, last, max(2, round(options.seconds * frame_rate)))
