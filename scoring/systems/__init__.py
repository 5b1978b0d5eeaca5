"""The scoring systems, one to a package."""

from importlib import import_module
from typing import Literal

from scoring.system import Options, System

SystemName = Literal["zung-jung", "mcr", "classical", "declared"]


def make_system(name: SystemName, options: Options | None = None) -> System:
    """Build the class that the system's `scorer` module calls `Scorer`."""
    module = import_module(f"{__name__}.{name.replace('-', '_')}.scorer")
    system: System = module.Scorer(options or Options())
    return system
