"""The executable. It is installed with or without the extra that brings OCR-D."""

from importlib.util import find_spec

from kraken_readorder.errors import SettingsError
from kraken_readorder.messages import complain


def main() -> None:
    if not find_spec("ocrd"):
        complain("OCR-D is not installed: install this package with its extra, as in pip install '.[ocrd]'")
        raise SystemExit(SettingsError.exit_status)
    from kraken_readorder.hosts.ocrd.processor import command

    command()
