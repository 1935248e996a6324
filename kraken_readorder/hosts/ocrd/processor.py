"""Order the PAGE files of a workspace, as `kraken-readorder reorder` orders a folder."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

import click
from ocrd import Processor, Workspace
from ocrd.decorators import ocrd_cli_options, ocrd_cli_wrap_processor
from ocrd_models.ocrd_page import parseString, to_xml
from ocrd_utils import MIMETYPE_PAGE, config, make_file_id

from kraken_readorder import __version__
from kraken_readorder.batch.context import texts_of, uses_context
from kraken_readorder.errors import InputError, ModelError, OutputError, SettingsError
from kraken_readorder.files import Options, draft_order
from kraken_readorder.messages import complain
from kraken_readorder.orderer import Orderer
from kraken_readorder.page import pages_around
from kraken_readorder.settings import Settings

RESOURCES = ("profile",)
"""The parameters that name a file, which OCR-D also looks for among its resources."""


class ReadingOrderProcessor(Processor):
    """Find the reading streams of each page, from its layout and its text."""

    metadata_filename = "hosts/ocrd/ocrd-tool.json"
    executable = "ocrd-kraken-readorder"
    version = __version__

    def setup(self) -> None:
        chosen = {name: value for name, value in self.parameter.items() if value != ""}
        self._options = Options(chosen.pop("keep_regions"), chosen.pop("force"), chosen.pop("forget_corrections"))
        chosen |= {name: Path(self.resolve_resource(chosen[name])).resolve() for name in RESOURCES if name in chosen}
        self._orderer = Orderer(Settings(**chosen))
        self._orderer.check()

    def process_workspace(self, workspace: Workspace) -> None:
        """A page's neighbours are those in the METS, whichever pages this run is given."""
        found = workspace.mets.find_files(fileGrp=self.input_file_grp, mimetype=MIMETYPE_PAGE)
        self._files = {file.pageId: Path(file.local_filename) for file in found if file.local_filename}
        self._pages = list(workspace.mets.physical_pages)
        super().process_workspace(workspace)

    def process_page_file(self, *input_files: Any) -> None:
        """Order the lines, split regions that mix streams, and write a ReadingOrder with one group for each stream.

        The input is PAGE with text lines, best after recognition. A page learns its language from the pages around it.
        Corrections that people made to the order are held, and an output that was edited is not overwritten.
        """
        (file,) = input_files
        if file.mimetype != MIMETYPE_PAGE or not file.local_filename:
            raise InputError(f"{file.ID} is not a local PAGE file: segment and recognize the page first")
        group = self.output_file_grp
        name = file.ID if file.fileGrp == group else make_file_id(file, group)
        existing = next(self.workspace.mets.find_files(ID=name), None)
        if existing and config.OCRD_EXISTING_OUTPUT != "OVERWRITE":
            raise FileExistsError(f"{name} exists already: --overwrite replaces it")
        target = str((existing and existing.local_filename) or Path(group, f"{name}.xml"))
        context, amend = self._context(file.pageId), partial(self._with_processing_step, name)
        try:
            draft = draft_order(self._orderer, file.local_filename, target, self._options, context=context, amend=amend)
        except OutputError as refusal:
            if not existing:
                raise
            # Raised, it could make OCR-D copy the input over the very file that must be kept.
            self.logger.warning("%s", str(refusal).replace("--force", "-P force true"))
            return
        draft.write()
        for note in draft.result.notes:
            self.logger.warning("page %s: %s", file.pageId, note)
        self.workspace.add_file(group, file_id=name, page_id=file.pageId, local_filename=target, mimetype=MIMETYPE_PAGE)

    def _context(self, page: str) -> list[tuple[str, ...]]:
        if not uses_context(self._orderer.settings):
            return []
        near = pages_around(self._pages, self._pages.index(page))
        return [text.lines for text in texts_of(self._files[x] for x in near if x in self._files)]

    def _with_processing_step(self, name: str, data: bytes) -> bytes:
        """The file as every processor passes it on. This comes before the order, whose proof must cover it."""
        page = parseString(data, silence=True)
        page.set_pcGtsId(name)
        self.add_metadata(page)
        return to_xml(page).encode()


@click.command()
@ocrd_cli_options
def command(*arguments: Any, **keywords: Any) -> None:
    try:
        ocrd_cli_wrap_processor(ReadingOrderProcessor, *arguments, **keywords)
    except (SettingsError, ModelError) as error:
        complain(str(error))
        raise SystemExit(error.exit_status) from None
