import os
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from kraken_readorder import Orderer, Settings

ROOT = Path(__file__).parent.parent
# On a slow connection, the hub's client overflows if the environment gives it a timeout of more than 24 days.
os.environ["HF_HUB_ETAG_TIMEOUT"] = "3600"

NO_HOST = {
    "kraken": "kraken is not installed: it needs Python 3.13 or earlier (the README shows how to get it)",
    "ocrd": "OCR-D is not installed: the extra `ocrd` brings it",
}
NO_SHARED = "../shared is absent"
NO_ESCRIPTORIUM = "ESCRIPTORIUM_APP is not set"


def pytest_addoption(parser):
    parser.addoption("--must-run", action="store_true", help="fail a test that skips for want of an installable tool")


def skip_without(host):
    if not find_spec(host):
        pytest.skip(NO_HOST[host])


def host_of(path):
    return next((host for host in NO_HOST if ROOT / "tests" / f"{host}_host" in path.parents), None)


class HostModule(pytest.Module):
    """A file of tests that all need one host, and that may import it at the top."""

    def collect(self):
        skip_without(host_of(self.path))
        self.add_marker(host_of(self.path))
        return super().collect()


def pytest_pycollect_makemodule(module_path, parent):
    return HostModule.from_parent(parent, path=module_path) if host_of(module_path) else None


def pytest_runtest_setup(item):
    for host in filter(item.get_closest_marker, NO_HOST):
        skip_without(host)


def failing_if_skipped(report, config):
    """Under --must-run, only what this environment cannot have excuses a test. Hosts are tested beside kraken."""
    if config.getoption("--must-run") and report.skipped and not hasattr(report, "wasxfail"):
        excuses = [NO_SHARED, NO_ESCRIPTORIUM, *(NO_HOST.values() if sys.version_info >= (3, 14) else [])]
        *_, reason = report.longrepr
        if not any(excuse in reason for excuse in excuses):
            report.outcome = "failed"
            report.longrepr = f"This test must run (one that needs kraken takes @pytest.mark.kraken). {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return failing_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return failing_if_skipped((yield), collector.config)


@pytest.fixture(scope="session")
def samples():
    return ROOT / "sample_pages"


@pytest.fixture(scope="session")
def shared():
    """The benchmark data, which is not part of the repository."""
    folder = ROOT.parent / "shared"
    if not (folder / "corpus").is_dir():
        pytest.skip(NO_SHARED)
    return folder


@pytest.fixture(scope="session")
def layout():
    return Orderer(Settings(method="layout"))


@pytest.fixture(scope="session")
def semantic():
    return Orderer()
