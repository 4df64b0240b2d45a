"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from screenmine.runtime import methods

Detector = Annotated[
    methods.Detector,
    typer.Option(help="How elements are found: by our model, or as in the 2022 or the 2024 paper."),
]
Ocr = Annotated[
    methods.Ocr,
    typer.Option(help="Who reads text. With auto, PaddleOCR gets the lines that the built-in reader doubts."),
]
Features = Annotated[
    methods.Features,
    typer.Option(help="What a rule may test: named fields, or the features of the 2022 or the 2024 paper."),
]
Learner = Annotated[methods.Learner, typer.Option(help="How rules are learnt.")]
Corrections = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Apply the corrections that `review` saved, or that you wrote."),
]
Out = Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The result folder.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
