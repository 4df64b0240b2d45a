"""Turns a video into events, each with the screenshot from just before it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from screenmine.errors import InputError
from screenmine.logs.files import MEGABYTE
from screenmine.logs.video import borders, changes, gestures, shapes, sharpness
from screenmine.logs.video.erasing import without_pointer
from screenmine.logs.video.frames import Video
from screenmine.logs.video.gestures import Kind
from screenmine.logs.video.pictures import Album, Box, Picture, Pixels, Point, encoded
from screenmine.logs.video.restlessness import Restlessness
from screenmine.logs.video.stills import Still, stills

MOST_BYTES = 2048 * MEGABYTE
"""Of compressed stills, which are held in memory."""
SAMPLES = 9
"""Stills on which the screen's borders and sharpness are judged."""
GREY = 128
"""What a camera's tile is painted over with."""
MISSING_SECONDS = 2
"""By so much, a video's picture may end before its sound."""


@dataclass(frozen=True)
class Filmed:
    """A screenshot from a video."""

    picture: Picture
    screen: Box
    cameras: tuple[Box, ...]

    def read(self) -> bytes:
        pixels = self.picture.colour(self.screen)
        for camera in self.cameras:
            pixels[camera.inside(self.screen).slices] = GREY
        return encoded(pixels)


class Seen(NamedTuple):
    kind: Kind
    point: Point | None
    still: Still
    screenshot: Filmed


def watch(path: Path) -> tuple[list[Seen], list[str]]:
    """The events, and what is wrong with the video."""
    video, restless = Video(path), Restlessness()
    settled = _settled(video, restless)
    pictures, cameras = [still.picture for still in settled], restless.cameras
    changed = _changes(settled, cameras, restless.throughout)
    pointers = [change.pointer for change in changed]

    samples = [picture.grey() for picture in pictures[:: len(pictures) // SAMPLES + 1]]
    screen = borders.screen(samples, [spot for each in changed if each.is_large for spot in each.spots])
    seen, cleaned = [], {}
    for kind, at in gestures.infer(settled, changed):
        if at not in cleaned:
            cleaned[at] = Filmed(without_pointer(at, pictures, pointers), screen, cameras)
        pointer = pointers[at] if kind in (Kind.CLICK, Kind.SCROLL) else None
        point = (pointer.tip[0] - screen.left, pointer.tip[1] - screen.top) if pointer else None
        seen.append(Seen(kind, point, settled[at], cleaned[at]))
    blurred = sharpness.is_blurred([each[screen.slices] for each in samples])
    return seen, list(_faults(video, seen, blurred))


def _settled(video: Video, restless: Restlessness) -> list[Still]:
    album, settled = Album(), []
    for still in stills(video.frames(), album, restless):
        settled.append(still)
        if album.bytes > MOST_BYTES:
            raise InputError(
                f"{video.path}: its first {_clock(still.seconds)} show over {MOST_BYTES // MEGABYTE:,} MB "
                "of different screens, the limit for a video; cut it into parts"
            )
    if not settled:
        raise InputError(f"{video.path}: none of its frames can be decoded; save it as H.264, H.265 or VP9")
    return settled


def _changes(
    settled: Sequence[Still], cameras: Sequence[Box], restless: Sequence[Box]
) -> list[changes.Change]:
    def grey(still: Still) -> Pixels:
        pixels = still.picture.grey()
        for box in cameras:
            pixels[box.slices] = GREY
        return pixels

    known = shapes.learn([partial(grey, still) for still in settled])
    return list(changes.follow(((grey(still), (*still.restless, *restless)) for still in settled), known))


def _faults(video: Video, seen: Sequence[Seen], blurred: bool) -> Iterator[str]:
    if video.reached < video.declared - MISSING_SECONDS:
        yield f"ends after {_clock(video.reached)} of {_clock(video.declared)}, and is read as far as it goes"
    if blurred:
        yield "is too blurred or too small to read well; record at the screen's size and a higher bit rate"
    if len(seen) == 1:
        yield "shows no work: its screen never changes, or never comes to rest"
    elif not any(each.point for each in seen):
        yield "shows no pointer, so a decision between buttons that lead to the same screen cannot be found"


def _clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
