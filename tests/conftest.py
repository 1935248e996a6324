from pathlib import Path

import pytest

from kraken_readorder import Orderer, Settings

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def samples():
    return ROOT / "sample_pages"


@pytest.fixture(scope="session")
def shared():
    """The benchmark data, which is not part of the repository."""
    folder = ROOT.parent / "shared"
    if not (folder / "corpus").is_dir():
        pytest.skip("../shared is absent")
    return folder


@pytest.fixture(scope="session")
def layout():
    return Orderer(Settings(method="layout"))


@pytest.fixture(scope="session")
def semantic():
    return Orderer()
