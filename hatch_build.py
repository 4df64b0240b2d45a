"""Generates the Python modules of the protobuf messages and services, as a build hook or as a script."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from grpc_tools import protoc
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent


def generate() -> None:
    protos, target = ROOT / "protos", ROOT / "services"
    includes = [f"-I{protos}", f"-I{files('grpc_tools') / '_proto'}"]
    sources = sorted(map(str, protos.rglob("*.proto")))
    services = [source for source in sources if "_service" in Path(source).name]
    for outputs, inputs in (["python", "pyi"], sources), (["grpc_python"], services):
        if protoc.main(["protoc", *includes, *(f"--{output}_out={target}" for output in outputs), *inputs]):
            raise SystemExit("The protos do not compile.")


class ProtosHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        generate()


if __name__ == "__main__":
    generate()
