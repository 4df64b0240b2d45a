"""What a file holds, by its first bytes."""

import re

from screenmine.logs.files import File

VIDEO = "a video"

# The first match wins.
_SIGNATURES = {
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|II\*\0|MM\0\*"
    rb"|RIFF.{4}WEBP|.{4}ftyp(hei|mif1|avif)",
    "a sound recording": rb"ID3[\x02-\x04]|OggS\0|fLaC|RIFF.{4}WAVE|.{4}ftypM4A",
    VIDEO: rb"\0.{3}(ftyp|moov|mdat|wide|free)|\x1a\x45\xdf\xa3",
    "a video in another format": rb"RIFF.{4}AVI |\x30\x26\xb2\x75|FLV\x01|\0\0\x01\xba",
    "a PDF": rb"%PDF-",
    "a zip or an Office document": rb"PK\x03\x04",
    "an Office document of before 2007": rb"\xd0\xcf\x11\xe0",
    "an archive other than a zip": rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|\x28\xb5\x2f\xfd",
    "a database": rb"SQLite format 3",
    "a Parquet table": rb"PAR1\x15",
    "JSON": rb"(\xef\xbb\xbf)?\s*(\{\s*[\"}]|\[\s*[][{\"\d])",
    "a web page": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)",
    "XML": rb"(\xef\xbb\xbf)?\s*<(\?xml|svg|log)",
}
_FIRST_BYTES = 256


def of(file: File) -> str:
    """Such as `an image`. Empty where it is not known, as for any text table."""
    start = file.start(_FIRST_BYTES)
    return next((name for name, pattern in _SIGNATURES.items() if re.match(pattern, start, re.DOTALL)), "")
