"""The options of the management command and the client, in terms that argparse and click both take."""

from typing import Any

REQUEST_OPTIONS: dict[str, dict[str, Any]] = {
    "layer": {"metavar": "NAME", "help": "The transcription layer to read."},
    "pages": {"metavar": "1-5,8", "help": "Only these pages, numbered as in eScriptorium."},
    "dry_run": {"help": "Say what would happen, and write nothing."},
    "overwrite": {"help": "Also replace orders that a person, or an imported file, may have set."},
    "split_blocks": {"help": "Split blocks that mix streams, so that the editor and the XML export show them."},
    "undo": {"help": "Put back what the pages had before the latest run."},
    "run": {"metavar": "ID", "help": "With --undo: this run, and not the latest."},
    "export": {"metavar": "FOLDER", "help": "Write the pages there as XML with their streams, and change nothing."},
    "format": {"metavar": "page|alto", "default": "page", "help": "With --export: the format; page unless given."},
    "details": {"help": "List each page's streams and doubtful links."},
}
"""An option without a metavar is a flag."""
