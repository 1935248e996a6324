"""What the desk tells the browser about an open page."""

from __future__ import annotations

from kraken_readorder.errors import InputError
from kraken_readorder.review.desk import Desk, OpenFile
from kraken_readorder.review.doubts import doubts_of
from kraken_readorder.review.sheets import Data, reading, sheet, shown_scan


def state(desk: Desk, held: OpenFile, number: int) -> Data:
    """All that a decision can change."""
    file, seam = held.file, held.entry.seams.get(number)
    page, order, review = file.pages[number], file.orders[number], file.reviews[number]
    return {
        "token": file.token,
        "reading": reading(order, review, doubts_of(page, order, review, seam)),
        "tally": held.entry.tally,
        **history(desk),
    }


def history(desk: Desk) -> Data:
    return {"undos": len(desk.undos), "redos": len(desk.redos)}


def whole(desk: Desk, held: OpenFile, number: int) -> Data:
    """The state, with the lines, the scan, and the seam before the page."""
    page, key = held.file.pages[number], held.entry.key
    scan, notices = _scan(desk, key, held)
    drawn = sheet(page, held.file.orders[number].direction, scan)
    seam = held.entry.seams[number]._asdict() if number or held.entry.place else None
    return {"sheet": drawn, "notices": notices, "seam": seam, **state(desk, held, number)}


def _scan(desk: Desk, key: str, held: OpenFile) -> tuple[Data | None, list[str]]:
    try:
        scan = desk.scan(key)
    except InputError as error:
        return None, [str(error)]
    if scan is None:
        missing = not desk.places.images and len(held.file.pages) == 1
        return None, ["No scan was found, so the text is drawn in its place. --images names their folder."] * missing
    place = f"scans/{key}/{scan.modified}"
    return shown_scan(scan, held.file.pages[0], f"{place}/all.jpg", place + "/{level}/{x}/{y}.jpg"), []
