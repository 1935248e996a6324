"""Find the reading streams of a page from its layout and its language. Cheap to import."""

from kraken_readorder.errors import ConflictError, InputError, ModelError, OutputError, ReadOrderError, SettingsError
from kraken_readorder.orderer import Orderer
from kraken_readorder.page import Anchor, Box, Decisions, Line, Order, Page, Passage, Region, Step, Stream
from kraken_readorder.settings import Settings

__version__ = "0.3.0"
__all__ = [
    "Anchor",
    "Box",
    "ConflictError",
    "Decisions",
    "InputError",
    "Line",
    "ModelError",
    "Order",
    "Orderer",
    "OutputError",
    "Page",
    "Passage",
    "ReadOrderError",
    "Region",
    "Settings",
    "SettingsError",
    "Step",
    "Stream",
]
