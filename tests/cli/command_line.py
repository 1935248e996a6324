"""Run the command as users do, and make pages for it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from xml.sax.saxutils import escape

from click.testing import CliRunner

from kraken_readorder import corrections
from kraken_readorder.cli import main

COMMAND = [sys.executable, "-m", "kraken_readorder"]
SAMPLE = Path(__file__).parents[2] / "sample_pages" / "columns.xml"
JOURNAL = ".kraken-readorder.jsonl"
ORIGINAL = b",&quot;original&quot;:true"


def invoke(*arguments):
    """In this process. An exception that would be a traceback fails the test."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def reorder(*arguments):
    return invoke("reorder", "--method", "layout", *arguments)


def start_reorder(*arguments, **options):
    command = [*COMMAND, "reorder", "--method", "layout", *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def copy_sample(*paths):
    for path in map(Path, paths):
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(SAMPLE, path)


def write_page(path, *texts):
    """One column with a line for each text: l0, l1 and so on."""
    lines = "".join(
        f'<TextLine id="l{n}"><Coords points="100,{y - 40} 900,{y - 40} 900,{y + 10} 100,{y + 10}"/>'
        f'<Baseline points="100,{y} 900,{y}"/><TextEquiv><Unicode>{escape(text)}</Unicode></TextEquiv></TextLine>'
        for n, (text, y) in enumerate(zip(texts, range(300, 1500, 60), strict=False))
    )
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(
        '<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"><Metadata><Creator/>'
        "<Created>2020-01-01T00:00:00</Created><LastChange>2020-01-01T00:00:00</LastChange></Metadata>"
        '<Page imageFilename="scan.png" imageWidth="1000" imageHeight="1600"><TextRegion id="r" type="paragraph">'
        f'<Coords points="90,250 910,250 910,1500 90,1500"/>{lines}</TextRegion></Page></PcGts>',
        encoding="utf-8",
    )


def write_mets(path, *pages, orders=None):
    """Each page is a list of the addresses of its files."""
    hrefs = [href for page in pages for href in page]
    files = "".join(f'<file ID="f{n}"><FLocat xlink:href="{href}"/></file>' for n, href in enumerate(hrefs))
    divisions = "".join(
        (f'<div ORDER="{orders[n]}">' if orders else "<div>")
        + "".join(f'<fptr><area FILEID="f{hrefs.index(href)}"/></fptr>' for href in page)
        + "</div>"
        for n, page in enumerate(pages)
    )
    Path(path).write_text(
        '<mets xmlns="http://www.loc.gov/METS/" xmlns:xlink="http://www.w3.org/1999/xlink">'
        f'<fileSec><fileGrp>{files}</fileGrp></fileSec><structMap TYPE="LOGICAL"><div/></structMap>'
        f'<structMap TYPE="PHYSICAL"><div>{divisions}</div></structMap></mets>',
        encoding="utf-8",
    )


def write_corrections(path, pages):
    Path(path).write_text(json.dumps({"format": corrections.FORMAT, "version": corrections.VERSION, "pages": pages}))


def unmarked(data):
    """An original that was ordered in place, without the one mark that tells it from another output."""
    assert ORIGINAL in data
    return data.replace(ORIGINAL, b"")


def contents(folder):
    """Every file of a tree, hidden ones too."""
    files = (file for file in sorted(Path(folder).rglob("*")) if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
