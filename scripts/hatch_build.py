"""Compiles the translation catalogues, in place, for every kind of build and install."""

from pathlib import Path
from typing import Any

from babel.messages.frontend import CommandLineInterface
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CATALOGUES = "protocol/uno_protocol/locale"


class CompileCatalogues(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        folder = str(Path(self.root, CATALOGUES))
        if CommandLineInterface().run(["pybabel", "-q", "compile", "-D", "uno", "-d", folder]):
            raise ValueError(f"a catalogue in {folder} has errors")
        build_data["artifacts"].append(f"{CATALOGUES}/**/*.mo")  # which git ignores
