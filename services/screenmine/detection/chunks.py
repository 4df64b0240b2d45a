"""Detection in a chunk of consecutive screenshots, where the work grows with what is new."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from screenmine import crops, images
from screenmine.detection import cells, edges, model, regions
from screenmine.detection.boxes import CROWDED, MOST_ELEMENTS, Finder, Mask, areas, marks
from screenmine.detection.likeness import Catalogue
from screenmine.detection.memory import Elements, Memory
from screenmine.errors import InputError
from screenmine.images import Screenshot
from screenmine.networks import Network
from screenmine.v1.crops_pb2 import CROP_KIND_WIDGET, CropKind, Crops, Detections

CHUNK = 256
"""Screenshots. Each chunk meets every screen anew, so fewer cost time; more would leave workers idle."""
GROWN = 1.25
"""A new box this many times as large as a recalled one that it covers is another element."""

_FINDERS: dict[str, Callable[[Network], Finder]] = {
    "model": model.ModelFinder,
    "edges": lambda _: edges.find,
    "regions": lambda _: regions.find,
}
DETECTORS = tuple(_FINDERS)


def detect(
    network: Network, screenshots: Iterable[tuple[str, bytes | None]], detector: str = "model"
) -> Detections:
    """Takes each screenshot's name and file. One that cannot be read has a `problem`, and the rest go on."""
    detections = Detections()
    chunk = _Chunk(_FINDERS[detector](network), detections.crops)
    for name, data in screenshots:
        try:
            screenshot = images.decode(data)
            elements = chunk.elements(screenshot)
        except InputError as error:
            detections.screens.add(screenshot=name, problem=str(error))
            continue
        height, width = screenshot.pixels.shape[:2]
        boxes, numbers = elements.boxes.ravel().tolist(), elements.crops.tolist()
        detections.screens.add(screenshot=name, width=width, height=height, boxes=boxes, crops=numbers)
    return detections


class _Chunk:
    def __init__(self, find: Finder, pack: Crops) -> None:
        self._find, self._pack = find, pack
        self._catalogue = Catalogue()
        self._memories: dict[tuple[int, ...], Memory] = defaultdict(Memory)

    def elements(self, screenshot: Screenshot) -> Elements:
        memory = self._memories[screenshot.pixels.shape]
        recalled = memory.recall(screenshot.pixels)
        elements = recalled.elements
        if recalled.new.any():
            elements = self._completed(elements, screenshot, recalled.new)
        memory.keep(recalled, elements)
        return elements

    def _completed(self, known: Elements, screenshot: Screenshot, new: Mask) -> Elements:
        boxes, kinds = self._find(screenshot, new)
        wanted = cells.touch(cells.spans(boxes), new)
        boxes, kinds = boxes[wanted], kinds[wanted]
        if len(boxes) + len(known.boxes) > MOST_ELEMENTS:
            raise InputError(CROWDED)
        box, element = known.repeats(boxes, kinds)
        fresh = ~marks(box[areas(boxes[box]) < GROWN * areas(known.boxes[element])], len(boxes))
        # A line may have grown. A widget whose pixels are unchanged is surer than a new box across it.
        outgrown = element[fresh[box] & (kinds[box] != CROP_KIND_WIDGET)]
        known = known.only(~marks(outgrown, len(known.boxes)))
        pairs = zip(boxes[fresh].tolist(), kinds[fresh].tolist(), strict=True)
        numbers = np.array([self._number(screenshot, box, kind) for box, kind in pairs], np.int64)
        return known.plus(Elements(boxes[fresh], kinds[fresh], numbers))

    def _number(self, screenshot: Screenshot, box: list[int], kind: CropKind) -> int:
        crop = crops.cut(screenshot.pixels, box, kind)
        crop.lossy = screenshot.lossy
        number, is_first = self._catalogue.number(crop)
        if is_first:
            self._pack.crops.append(crop)
        return number
