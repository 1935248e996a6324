"""What kraken's command line asks of us, and the error for a kraken in which we cannot do it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import click

from kraken_readorder.errors import SettingsError

FLAG = "--reading-order"


@dataclass
class KrakenRequest:
    """What one command line says about ordering."""

    options: dict[str, Any] = field(default_factory=dict)
    """Those of our options that were given: fields of Settings, keep_regions and force."""
    stages: dict[str, click.Context] = field(default_factory=dict)
    """The contexts of kraken's `segment` and `ocr`, which know what the user gave them."""
    has_reorder: bool = False
    """Whether our own stage is in the chain."""

    def given(self, stage: str, name: str) -> Any:
        """The value of an option of kraken's, or None unless the user gave it: defaults say nothing of a page."""
        ctx = self.stages.get(stage)
        defaults = (None, click.core.ParameterSource.DEFAULT, click.core.ParameterSource.DEFAULT_MAP)
        return ctx.params[name] if ctx and ctx.get_parameter_source(name) not in defaults else None


class UnsupportedKraken(click.ClickException, SettingsError):
    """Kraken's internals are not as we know them."""

    exit_code = SettingsError.exit_status

    def __init__(self, surprise: str) -> None:
        super().__init__(
            f"kraken_readorder cannot order pages inside this kraken: {surprise}. "
            "Write PAGE or ALTO without ordering, and run 'kraken-readorder reorder' on that."
        )
