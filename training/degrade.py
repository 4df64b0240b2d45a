"""What happens to a screen on its way through a remote desktop, a video or a scaled display."""

import cv2
import numpy as np

from training.dataset import Pixels

CLEAN_SHARE = 0.4
"""Most logs hold lossless screenshots, so this share of the samples stays as rendered."""
JPEG_QUALITIES = (35, 92)
"""From well below what remote desktops use to nearly lossless."""
RESAMPLINGS = (cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_AREA, cv2.INTER_LANCZOS4)


def degrade(pixels: Pixels, rng: np.random.Generator) -> Pixels:
    """Resamples, blurs or compresses an RGB or grey picture at random. Its size and its boxes stay."""
    if rng.random() < CLEAN_SHARE:
        return pixels
    softening = rng.random()
    if softening < 0.25:
        pixels = _resample(pixels, rng)
    elif softening < 0.35:
        pixels = np.asarray(cv2.GaussianBlur(pixels, (3, 3), rng.uniform(0.35, 0.75)), np.uint8)
    if softening >= 0.35 or rng.random() < 0.5:
        pixels = jpeg(pixels, int(rng.integers(*JPEG_QUALITIES)))
    return pixels


def jpeg(pixels: Pixels, quality: int) -> Pixels:
    """A round trip through JPEG, with the usual halved resolution of colour."""
    coloured = pixels.ndim == 3
    ordered = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR) if coloured else pixels
    _, encoded = cv2.imencode(".jpg", ordered, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(
        cv2.imdecode(encoded, cv2.IMREAD_COLOR_RGB if coloured else cv2.IMREAD_GRAYSCALE), np.uint8
    )


def _resample(pixels: Pixels, rng: np.random.Generator) -> Pixels:
    height, width = pixels.shape[:2]
    factor = rng.uniform(0.75, 1.3)
    there, back = (int(method) for method in rng.choice(RESAMPLINGS, 2))
    scaled = cv2.resize(pixels, (round(width * factor), round(height * factor)), interpolation=there)
    return np.asarray(cv2.resize(scaled, (width, height), interpolation=back), np.uint8)
