"""Turn what the language models measured into calibrated log odds.

A small network does this. It sees how well the model reads the text as well as what it says about the junction, so
the answers of a model that cannot read a script come out near 0.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from kraken_readorder.profile import Arrays

STRONGEST = 9.0


def log_odds(weights: Arrays, measured: Any, tanh: Any = np.tanh) -> Any:
    hidden = tanh(measured @ weights["hidden"] + weights["hidden.bias"])
    return STRONGEST * tanh((hidden @ weights["output"] + measured @ weights["direct"] + weights["bias"]) / STRONGEST)
