"""Reduces the crops of a job's chunks to the distinct ones."""

from collections.abc import Callable, Iterable

from screenmine.detection.likeness import Catalogue
from screenmine.v1.crops_pb2 import Crops, Detections, Inventory

BATCH = 1024
"""Crops: under a second of classifying and reading, and a few megabytes."""


def distinct(chunks: Iterable[Detections], keep: Callable[[Crops], object]) -> Inventory:
    """Takes the chunks in order, and hands each batch to `keep` as it fills, so that no pixels pile up."""
    inventory, catalogue, batch = Inventory(), Catalogue(), Crops()
    for chunk in chunks:
        numbers = []
        for crop in chunk.crops.crops:
            number, is_first = catalogue.number(crop)
            numbers.append(number)
            if is_first:
                batch.crops.append(crop)
            if len(batch.crops) == BATCH:
                keep(batch)
                batch = Crops()
        for screen in chunk.screens:
            inventory.screens.append(screen)
            inventory.screens[-1].crops[:] = [numbers[index] for index in screen.crops]
    if batch.crops:
        keep(batch)
    inventory.batches = -(-catalogue.size // BATCH)
    return inventory
