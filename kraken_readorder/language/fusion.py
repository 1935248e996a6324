"""Turn what a text model measured into calibrated log odds.

A small network does this, once for the cheap models and once for the pretrained one. It sees how well a model reads
the text as well as what it says about the junction, so the answers of a model that cannot read come out near 0.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

STRONGEST = 9.0


def log_odds(weights: Mapping[str, Any], measured: Any, tanh: Any = np.tanh) -> Any:
    hidden = tanh(measured @ weights["hidden"] + weights["hidden.bias"])
    return STRONGEST * tanh((hidden @ weights["output"] + measured @ weights["direct"] + weights["bias"]) / STRONGEST)
