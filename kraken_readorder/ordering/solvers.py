"""Path covers: choose links so that each line has at most one successor and one predecessor, with no cycle.

Every solver takes the number of lines and the links u → v, sorted, with their gains over ending a stream at u and
starting one at v. It returns each line's successor, or -1. Links that gain nothing are never chosen.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components, min_weight_full_bipartite_matching

from kraken_readorder.settings import Solver

MOST_CUT_ROUNDS, MOST_CUT_LINKS = 25, 6000


def paths(successor: np.ndarray) -> list[list[int]]:
    """The paths of a cover, in the order of their first lines. Lines on a cycle are in none."""
    following, found = successor.tolist(), []
    for line in np.setdiff1d(np.arange(len(following)), successor).tolist():
        found.append([line])
        while (line := following[line]) >= 0:
            found[-1].append(line)
    return found


def cycles(successor: np.ndarray) -> list[list[int]]:
    left, found = set(range(len(successor))).difference(*paths(successor)), []
    for line in sorted(left):
        cycle = []
        while line in left:
            left.remove(line)
            cycle.append(line)
            line = int(successor[line])
        if cycle:
            found.append(cycle)
    return found


class _Cover:
    """A cover that grows one link at a time."""

    def __init__(self, count: int) -> None:
        self.successor, self.entered = [-1] * count, [False] * count
        self.other_end = list(range(count))

    def allows(self, u: int, v: int) -> bool:
        return self.successor[u] < 0 and not self.entered[v] and self.other_end[u] != v

    def add(self, u: int, v: int) -> None:
        first, last = self.other_end[u], self.other_end[v]
        self.successor[u], self.entered[v], self.other_end[first], self.other_end[last] = v, True, last, first


def greedy(count: int, u: np.ndarray, v: np.ndarray, gain: np.ndarray) -> np.ndarray:
    cover, order = _Cover(count), np.argsort(-gain, kind="stable")[: np.count_nonzero(gain > 0)]
    for a, b in zip(u[order].tolist(), v[order].tolist(), strict=True):
        if cover.allows(a, b):
            cover.add(a, b)
    return np.array(cover.successor)


def max_regret(count: int, u: np.ndarray, v: np.ndarray, gain: np.ndarray) -> np.ndarray:
    """Commit first the line that loses most if it does not get its best remaining link."""
    cover = _Cover(count)
    options: list[list[tuple[float, int]]] = [[] for _ in range(count)]
    suitors: list[list[int]] = [[] for _ in range(count)]
    for a, b, worth in zip(u[gain > 0].tolist(), v[gain > 0].tolist(), gain[gain > 0].tolist(), strict=True):
        options[a].append((worth, b))
        suitors[b].append(a)
    queue: list[tuple[float, int, int]] = []
    current: dict[int, tuple[float, int, int]] = {}

    def rethink(line: int) -> None:
        best = heapq.nlargest(2, (option for option in options[line] if cover.allows(line, option[1])))
        current.pop(line, None)
        if best:
            current[line] = ((best[1][0] if len(best) > 1 else 0) - best[0][0], line, best[0][1])
            heapq.heappush(queue, current[line])

    for line in range(count):
        rethink(line)
    while queue:
        _, a, b = entry = heapq.heappop(queue)
        if current.get(a) == entry:
            last = cover.other_end[b]
            cover.add(a, b)
            for line in (*suitors[b], last):
                rethink(line)
    return np.array(cover.successor)


def _assign(count: int, u: np.ndarray, v: np.ndarray, gain: np.ndarray) -> np.ndarray:
    """The best cover that may still hold cycles.

    Matching takes quadratic time, so it gets only what is left by the links that outweigh all their rivals together.
    """
    sure = 3 * gain > np.bincount(u, gain)[u] + np.bincount(v, gain)[v] + 1e-9 * gain
    successor = np.full(count, -1)
    successor[u[sure]] = v[sure]
    left = (successor[u] < 0) & ~np.isin(v, successor)
    if left.any():
        (tails, rows), (heads, columns) = (np.unique(ends[left], return_inverse=True) for ends in (u, v))
        # Each line has a column of its own that stands for ending there.
        own = np.arange(len(tails))
        places = np.append(rows, own).astype(np.int32), np.append(columns, own + len(heads)).astype(np.int32)
        # Whole numbers, because the matching can loop for ever on rounding errors.
        cost = 2.0**30 + 1 - np.append(np.round(gain[left] * (2.0**30 / gain.max())), np.zeros(len(own)))
        chosen = min_weight_full_bipartite_matching(csr_matrix((cost, places)))[1]
        successor[tails] = np.append(heads, np.full(len(own), -1))[chosen]
    return successor


def _cut_cycles(count: int, u: np.ndarray, v: np.ndarray, gain: np.ndarray, banned: list[list[int]]) -> np.ndarray:
    """The best cover in which no banned set of lines closes on itself, as an integer program."""
    from scipy.optimize import LinearConstraint, milp

    links = np.arange(len(u))
    inside = [np.flatnonzero(np.isin(u, cycle) & np.isin(v, cycle)) for cycle in banned]
    rows = np.concatenate([u, v + count, *(np.full(len(part), 2 * count + n) for n, part in enumerate(inside))])
    matrix = csr_matrix((np.ones(len(rows)), (rows, np.concatenate([links, links, *inside]))))
    limits = np.append(np.ones(2 * count), [len(cycle) - 1 for cycle in banned])
    constraint = LinearConstraint(matrix, -np.inf, limits)
    result = milp(-gain, constraints=constraint, integrality=np.ones(len(u)), bounds=(0, 1), options={"mip_rel_gap": 0})
    successor = np.full(count, -1)
    successor[u[result.x > 0.5]] = v[result.x > 0.5]
    return successor


def exact(count: int, u: np.ndarray, v: np.ndarray, gain: np.ndarray) -> np.ndarray:
    """The cover of greatest gain: an assignment, solved again with its cycles forbidden until it has none.

    The problem is NP-hard. Where the cycles outlast the limits above, as among lines piled on one spot, they are
    opened at their weakest links and the result may fall short of the best.
    """
    u, v, gain = u[gain > 0], v[gain > 0], gain[gain > 0].astype(float)
    if not len(u):
        return np.full(count, -1)
    successor, banned = _assign(count, u, v, gain), []
    for _ in range(MOST_CUT_ROUNDS):
        found = cycles(successor)
        if not found:
            return successor
        banned += found
        # Only links that compete, directly or not, with a banned cycle's can change.
        rivals = csr_matrix((np.ones(len(u)), (u, v + count)), (2 * count, 2 * count))
        part = connected_components(rivals, directed=False)[1]
        open_links = np.isin(part[u], part[np.concatenate(banned)])
        if open_links.sum() > MOST_CUT_LINKS:
            break
        redone = _cut_cycles(count, u[open_links], v[open_links], gain[open_links], banned)
        successor[u[open_links]] = redone[u[open_links]]
    kept: np.ndarray = successor[u] == v
    return greedy(count, u, v, gain + float(gain.max()) * kept)


SOLVE: dict[Solver, Callable[[int, np.ndarray, np.ndarray, np.ndarray], np.ndarray]] = {
    "exact": exact,
    "max-regret": max_regret,
    "greedy": greedy,
}
