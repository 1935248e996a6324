"""Errors whose messages are written for users. Each carries the exit status of the command that it ends."""

from collections.abc import Iterator
from contextlib import contextmanager


class ReadOrderError(Exception):
    exit_status = 1


class InputError(ReadOrderError):
    """A page cannot be read or ordered. Other pages are not affected."""


class OutputError(ReadOrderError):
    """A result cannot be written. Whatever was there before is unchanged."""


class ConflictError(OutputError):
    """A file has changed since it was read, so it is left as it is."""


class SettingsError(ReadOrderError):
    """An option, a profile or a corrections file is wrong, so no page can be ordered."""

    exit_status = 2


class ModelError(ReadOrderError):
    """A language model cannot be loaded, so no page that needs it can be ordered."""

    exit_status = 3


@contextmanager
def confined_to(file: object) -> Iterator[None]:
    """Turn an unforeseen failure into an InputError, so that it costs this file and not the whole run."""
    try:
        yield
    except ReadOrderError:
        raise
    except MemoryError as error:
        raise InputError(f"{file}: there is not enough memory for this file") from error
    except Exception as error:
        raise InputError(f"{file}: unexpected {type(error).__name__}: {error}") from error
