from itertools import product

import numpy as np
import pytest

from kraken_readorder.ordering.solvers import SOLVE, cycles, exact, greedy, max_regret, paths


def random_graph(seed):
    rng = np.random.default_rng(seed)
    count = int(rng.integers(1, 7))
    u, v = np.nonzero((rng.random((count, count)) < 0.6) & ~np.eye(count, dtype=bool))
    return count, u, v, rng.normal(1, 1.5, len(u)).round(rng.choice((0, 3)))


def worth(successor, u, v, gain):
    return gain[successor[u] == v].sum()


def is_cover(successor):
    targets = successor[successor >= 0]
    return len(set(targets)) == len(targets) and not cycles(successor)


@pytest.mark.parametrize("seed", range(60))
def test_exact_equals_brute_force(seed):
    count, u, v, gain = random_graph(seed)
    choices = map(np.array, product(*([-1, *v[(u == line) & (gain > 0)]] for line in range(count))))
    best = max(worth(successor, u, v, gain) for successor in choices if is_cover(successor))
    assert worth(exact(count, u, v, gain), u, v, gain) == pytest.approx(best)


@pytest.mark.parametrize("solve", SOLVE.values())
def test_every_solver_returns_a_cover_of_offered_links(solve):
    for seed in range(100):
        count, u, v, gain = random_graph(seed)
        successor = solve(count, u, v, gain)
        assert is_cover(successor)
        assert sorted(sum(paths(successor), [])) == list(range(count))
        assert ((successor[u] == v) & (gain > 0)).sum() == (successor >= 0).sum()


def test_max_regret_does_not_let_a_link_steal_a_line():
    graph = 4, np.array([0, 0, 1]), np.array([2, 3, 2]), np.array([5, 4.9, 4.0])
    assert greedy(*graph).tolist() == [2, -1, -1, -1]
    assert max_regret(*graph).tolist() == [3, 2, -1, -1]
