"""Frames in compressed tiles. What stays the same from one frame to the next is held once."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

type Pixels = NDArray[np.uint8]
"""Rows and columns, in grey or in blue, green and red."""
type Point = tuple[int, int]
type Slices = tuple[slice, slice]

TILE = 128
"""Pixels along a tile's side: a multiple of JPEG's block, so that a tile's pixels depend on no other tile."""
JPEG = [cv2.IMWRITE_JPEG_QUALITY, 93, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
"""Finer than a video is."""
NOISE_PEAK, NOISE_MEAN = 10, 1
"""Levels by which a tile at half its size may differ, in one pixel and on average, and still be the same."""


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def sized(cls, left: int, top: int, width: int, height: int) -> Box:
        return cls(left, top, left + width, top + height)

    @classmethod
    def around(cls, *boxes: Box) -> Box:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @classmethod
    def of(cls, pixels: Pixels) -> Box:
        return cls(0, 0, pixels.shape[1], pixels.shape[0])

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def slices(self) -> Slices:
        return slice(max(self.top, 0), max(self.bottom, 0)), slice(max(self.left, 0), max(self.right, 0))

    def grown(self, across: int, down: int | None = None) -> Box:
        down = across if down is None else down
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def scaled(self, factor: float) -> Box:
        return Box(*(round(edge * factor) for edge in self))

    def within(self, other: Box) -> Box:
        """What the two have in common, which may have no area."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Box(
            left, top, max(left, min(self.right, other.right)), max(top, min(self.bottom, other.bottom))
        )

    def inside(self, other: Box) -> Box:
        """The same place, counted from the other's corner."""
        return Box.sized(self.left - other.left, self.top - other.top, self.width, self.height)

    def touches(self, other: Box) -> bool:
        return self.within(other).area > 0


@dataclass(frozen=True)
class Picture:
    box: Box
    tiles: tuple[bytes, ...] = field(repr=False)

    def grey(self, box: Box | None = None) -> Pixels:
        return self._joined(box or self.box, ())

    def colour(self, box: Box | None = None) -> Pixels:
        return self._joined(box or self.box, (3,))

    def painted(self, box: Box, pixels: Pixels) -> Picture:
        tiles = list(self.tiles)
        for number, tile, in_box, in_tile in _tiles(self.box, box):
            whole = self.colour(tile)
            whole[in_tile] = pixels[in_box]
            tiles[number] = encoded(whole)
        return replace(self, tiles=tuple(tiles))

    def _joined(self, box: Box, channels: tuple[int, ...]) -> Pixels:
        pixels = np.zeros((box.height, box.width, *channels), np.uint8)
        for number, _, in_box, in_tile in _tiles(self.box, box):
            pixels[in_box] = _decoded(self.tiles[number], bool(channels))[in_tile]
        return pixels


class Album:
    """Makes pictures of a video's frames, one after another."""

    def __init__(self) -> None:
        self.bytes = 0
        self._tiles: dict[int, tuple[bytes, Pixels]] = {}

    def add(self, frame: Pixels) -> Picture:
        box, small = Box.of(frame), halved(frame)
        for number, tile, _, _ in _tiles(box, box):
            part = small[tile.scaled(0.5).slices]
            if number not in self._tiles or not _same(part, self._tiles[number][1]):
                self._tiles[number] = encoded(frame[tile.slices]), part.copy()
                self.bytes += len(self._tiles[number][0])
        return Picture(box, tuple(tile for tile, _ in self._tiles.values()))


def halved(pixels: Pixels) -> Pixels:
    """Averaging four pixels cancels most of a video's noise, and keeps a thin stroke."""
    even = pixels[: len(pixels) // 2 * 2, : pixels.shape[1] // 2 * 2]
    return np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)


def encoded(pixels: Pixels) -> bytes:
    return cv2.imencode(".jpg", pixels, JPEG)[1].tobytes()


def _same(one: Pixels, other: Pixels) -> bool:
    return not one.size or (
        cv2.norm(one, other, cv2.NORM_INF) <= NOISE_PEAK
        and max(np.abs(np.subtract(cv2.mean(one), cv2.mean(other)))) <= NOISE_MEAN
    )


@lru_cache(maxsize=1024)
def _decoded(tile: bytes, colour: bool) -> Pixels:
    mode = cv2.IMREAD_COLOR if colour else cv2.IMREAD_GRAYSCALE
    return np.asarray(cv2.imdecode(np.frombuffer(tile, np.uint8), mode), np.uint8)


@lru_cache(maxsize=32)
def _tiles(whole: Box, box: Box) -> list[tuple[int, Box, Slices, Slices]]:
    """Each tile under a box: its number, its place, and where their common part lies in the box and in it."""
    part, columns, tiles = box.within(whole), -(-whole.width // TILE), []
    for row in range(part.top // TILE, -(-part.bottom // TILE)) if part.area else ():
        for column in range(part.left // TILE, -(-part.right // TILE)):
            tile = Box.sized(column * TILE, row * TILE, TILE, TILE).within(whole)
            common = tile.within(box)
            tiles.append(
                (row * columns + column, tile, common.inside(box).slices, common.inside(tile).slices)
            )
    return tiles
