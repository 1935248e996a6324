"""Train on the checked pages, and order the others again with what was learned."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from kraken_readorder.errors import InputError, ReadOrderError, confined_to
from kraken_readorder.orderer import Orderer
from kraken_readorder.review.catalogue import Entry
from kraken_readorder.review.desk import Desk
from kraken_readorder.review.rounds import Round
from kraken_readorder.review.solving import Orderers, outline
from kraken_readorder.settings import Settings

PROFILE_NAME = "learned-profile.npz"
FEWEST_CHECKED = 2


@dataclass
class Progress:
    """`total` is 0 in a stage of unknown length. `said` is what the person is told, line by line."""

    running: bool = False
    stage: str = ""
    done: int = 0
    total: int = 0
    said: list[str] = field(default_factory=list)
    can_undo: bool = False


def learned_profile(folder: Path) -> Path:
    return folder / PROFILE_NAME


class Learner:
    """`settings` are those that the desk was opened with: each round starts from them, with all checked pages."""

    def __init__(self, desk: Desk, settings: Settings, effort: float) -> None:
        self.desk, self.settings, self.effort = desk, settings, effort
        self.progress = Progress()
        self._starting = threading.Lock()
        self._rounds: list[Round] = []

    def start(self) -> None:
        """Begin on a thread, unless a round is running. InputError if too few pages are checked."""
        with self._starting:
            if self.progress.running:
                return
            checked = [entry for entry in self.desk.catalogue.entries if entry.tally and entry.tally.checked]
            if sum(entry.tally.sheets for entry in checked if entry.tally) < FEWEST_CHECKED:
                raise InputError(f"mark at least {FEWEST_CHECKED} pages as checked first; about ten teach a book")
            self._begin("Reading the checked pages", partial(self._learn, checked))

    def undo(self) -> None:
        """Begin to take back the last round, unless one is running."""
        with self._starting:
            if self.progress.running:
                return
            if not self._rounds:
                raise InputError("there is no learning to undo")
            self._begin("Putting the pages back", self._undo)

    def _begin(self, stage: str, work: Callable[[], None]) -> None:
        progress = self.progress = Progress(True, stage)

        def run() -> None:
            try:
                with confined_to("Learning"):
                    work()
            except ReadOrderError as error:
                progress.said.append(f"Stopped: {error}")
            finally:
                progress.can_undo, progress.running = bool(self._rounds), False

        threading.Thread(target=run, daemon=True).start()

    def _learn(self, checked: list[Entry]) -> None:
        if settings := self._train(checked):
            self.desk.use(Orderers(settings, self.desk.orderers.method))
            self._order_again(settings)
            self.progress.said.append(f"To keep this in later runs, give reorder: --profile {settings.profile}")
        else:
            self.progress.said.append("Nothing was gained, so no page was changed.")

    def _undo(self) -> None:
        progress, last, put_back = self.progress, self._rounds[-1], 0
        progress.total = len(last)
        for was_put_back in last.undo():
            put_back += was_put_back
            progress.done += 1
        self._rounds.pop().close()
        progress.said.append(f"Undone: the profile and {put_back:,} page(s) are as they were.")
        if left := progress.total - put_back:
            progress.said.append(f"{left:,} page(s) have been changed since, and stay as they are.")

    def _train(self, checked: list[Entry]) -> Settings | None:
        """The settings with the new profile, or None if it would change nothing."""
        from kraken_readorder.profile import Profile, check_target, complete_profile, load_profile, save_profile
        from kraken_readorder.training.adapt import adapt
        from kraken_readorder.training.collection import Collection

        catalogue, progress = self.desk.catalogue, self.progress
        target = learned_profile(catalogue.folder)
        check_target(target)
        methods = {self.desk.orderers.of(page.order).settings.method for page in catalogue.pages_of(checked[0])}
        settings = replace(self.settings, method="layout" if methods == {"layout"} else "semantic")
        collection = Collection(Orderer(replace(settings, method="layout")), None)
        progress.total = len(checked)
        for entry in checked:
            collection.add_page_file(catalogue.file(entry))
            progress.done += 1
        progress.stage, progress.total = f"Training on {len(collection.corrected.items):,} checked pages", 0
        learned = adapt(settings, complete_profile(settings.profile), collection, progress.said.append, self.effort)
        if not learned:
            return None
        self._rounds.append(Round(self.desk, target))
        save_profile(learned.over(load_profile(settings.profile) if settings.profile else Profile()), target)
        return replace(self.settings, profile=target)

    def _order_again(self, settings: Settings) -> None:
        """With orderers of its own, since the desk's are in use meanwhile."""
        desk, progress = self.desk, self.progress
        orderers = Orderers(settings, desk.orderers.method)
        entries = [entry for entry in desk.catalogue.entries if not (entry.tally and entry.tally.checked)]
        progress.stage, progress.done, progress.total = "Ordering the unchecked pages again", 0, len(entries)
        changed = doubtful_before = doubtful_after = 0
        for entry in entries:
            desk.catalogue.wait_for_turn()
            try:
                with confined_to(entry.name):
                    held = desk.read(entry)
                    old, orders = held.file, list(held.file.orders)
                    for sheet, (page, order, review) in enumerate(zip(old.pages, old.orders, old.reviews, strict=True)):
                        if order.method and not review.settled:
                            orderer, context = orderers.of(order), desk.context(held, sheet)
                            orders[sheet] = orderer.order(
                                page, None, order.direction, context=context, decisions=review.decisions
                            )
                    if orders != old.orders:
                        desk.save(held, orders, old.reviews)
                        self._rounds[-1].note(entry, old.data, held.file.token)
            except ReadOrderError as error:
                if error.exit_status != InputError.exit_status:
                    raise
                progress.said.append(f"Left as it is: {error}")
            else:
                changed += list(map(outline, orders)) != list(map(outline, old.orders))
                doubtful_before += sum(len(order.doubtful) for order in old.orders)
                doubtful_after += sum(len(order.doubtful) for order in held.file.orders)
            progress.done += 1
        progress.said.append(
            f"{changed:,} of {len(entries):,} unchecked pages changed their order. "
            f"They had {doubtful_before:,} doubtful links, and now have {doubtful_after:,}."
        )
