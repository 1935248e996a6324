"""Plan the changes that take a page from one arrangement to another."""

from __future__ import annotations

import uuid
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import chain

from kraken_readorder.formats import split
from kraken_readorder.hosts.escriptorium.record import Arrangement, Homes, Piece, Record
from kraken_readorder.hosts.escriptorium.snapshot import Snapshot
from kraken_readorder.page import Order, Page

OUR_BLOCKS = "readorder_"
"""How the external id of a block that we made starts."""


@dataclass(frozen=True)
class Edit:
    """`numbers` lists every line in its new order.

    `moves` sends a line to a block's key, to no block, or to one of the `create`d blocks by its external id.
    """

    numbers: dict[int, int]
    moves: dict[int, int | str | None] = field(default_factory=dict)
    create: list[Piece] = field(default_factory=list)
    delete: list[int] = field(default_factory=list)

    def changes(self, snapshot: Snapshot) -> bool:
        return bool(self.moves or self.delete) or any(self.numbers[line.pk] != line.order for line in snapshot.lines)

    def blocks(self, created: dict[str, int]) -> dict[int, int | None]:
        """The new block of each line that moves, given the keys of the created blocks."""
        return {line: created[block] if isinstance(block, str) else block for line, block in self.moves.items()}


def homes_of(snapshot: Snapshot, edit: Edit | None = None) -> Homes:
    """Each line's block, now or after an edit. Ours go by external id, as they have no key until they are made."""
    names: dict[int | str | None, str | None] = {
        block.pk: block.external_id for block in snapshot.blocks if (block.external_id or "").startswith(OUR_BLOCKS)
    }
    blocks = {**{line.pk: line.block for line in snapshot.lines}, **(edit.moves if edit else {})}
    return {line: names.get(block, block) for line, block in blocks.items()}


def own_blocks(snapshot: Snapshot, last: Record | None) -> dict[int, Piece]:
    """Our blocks on the page, by key. One that a person reshaped, retyped or added a line to is theirs."""
    if last is None:
        return {}
    recorded = {piece.id: piece for piece in last.before.pieces + last.after.pieces}
    members = defaultdict(list)
    for line in snapshot.lines:
        members[line.block].append(line.pk)
    sources = {None, *(block.pk for block in snapshot.blocks)}
    return {
        block.pk: replace(piece, origins={pk: piece.origins[pk] for pk in members[block.pk]})
        for block in snapshot.blocks
        if (piece := recorded.get(block.external_id or ""))
        and (block.box, block.typology) == (piece.box, piece.typology)
        and all(pk in piece.origins and piece.origins[pk] in sources for pk in members[block.pk])
    }


def unsplit(snapshot: Snapshot, ours: dict[int, Piece]) -> Snapshot:
    """The page without our blocks, so that an earlier split is never taken as evidence."""
    origins = {pk: origin for piece in ours.values() for pk, origin in piece.origins.items()}
    lines = (replace(line, block=origins.get(line.pk, line.block)) for line in snapshot.lines)
    return replace(snapshot, lines=tuple(lines), blocks=tuple(b for b in snapshot.blocks if b.pk not in ours))


def plan_pieces(base: Snapshot, page: Page, order: Order, ours: dict[int, Piece]) -> list[Piece]:
    """The blocks to split off the unsplit page. One that is already there keeps its id."""
    lines = {line.id: line for line in page.lines}
    homes = {line.pk: line.block for line in base.lines}
    types: dict[str | None, int | None] = {str(block.pk): block.typology for block in base.blocks}
    existing = {frozenset(piece.origins): piece for piece in ours.values()}
    pieces = []
    for planned in chain.from_iterable(split.plan(order, {line.id: line.region for line in page.lines})):
        if not planned.stays and (outline := split.outline([lines[name] for name in planned.lines])):
            piece = Piece(
                id=OUR_BLOCKS + uuid.uuid4().hex[:12],
                box=[list(point) for point in outline],
                typology=types.get(planned.source),
                origins={pk: homes[pk] for pk in map(int, planned.lines)},
            )
            twin = existing.get(frozenset(piece.origins))
            pieces.append(twin if twin and replace(piece, id=twin.id) == twin else piece)
    return pieces


def plan_edit(snapshot: Snapshot, ours: dict[int, Piece], target: Arrangement) -> Edit:
    """Lines that the target does not know stay behind their predecessor, and lines that a person moved stay put."""
    homes: dict[int, int | str | None] = {line.pk: line.block for line in unsplit(snapshot, ours).lines}
    existing = {block.external_id: block.pk for block in snapshot.blocks}
    create = []
    for piece in target.pieces:
        members = [pk for pk, origin in piece.origins.items() if pk in homes and homes[pk] == origin]
        homes.update(dict.fromkeys(members, existing.get(piece.id, piece.id)))
        if members and piece.id not in existing:
            create.append(piece)

    ranks = {pk: rank for rank, pk in enumerate(target.numbers)}
    rank = -1
    for pk in snapshot.sequence:
        rank = ranks.setdefault(pk, rank)
    sequence = sorted(snapshot.sequence, key=ranks.__getitem__)

    used = set(homes.values())
    return Edit(
        numbers={pk: number for number, pk in enumerate(sequence)},
        moves={line.pk: homes[line.pk] for line in snapshot.lines if homes[line.pk] != line.block},
        create=create,
        delete=[pk for pk in ours if pk not in used],
    )
