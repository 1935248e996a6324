import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from cli.command_line import SAMPLE

from kraken_readorder import Settings
from kraken_readorder.batch import resources
from kraken_readorder.batch.job import Outcome
from kraken_readorder.batch.resources import GIB, default_jobs
from kraken_readorder.batch.task import Task
from kraken_readorder.cli import progress
from kraken_readorder.settings import DEFAULT_MODELS


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    """32 cores and 12 GiB, with control groups below the current folder."""
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(32)), raising=False)
    monkeypatch.setattr(resources.psutil, "virtual_memory", lambda: SimpleNamespace(available=12 * GIB))
    monkeypatch.setattr(resources, "CGROUPS", Path())
    monkeypatch.setattr(resources, "OWN_CGROUPS", Path("own"))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")


@pytest.mark.parametrize(
    ("settings", "pages", "jobs"),
    [
        (Settings(method="layout"), 50_000, 32),
        (Settings(), 50_000, 14),
        (Settings(method="paper"), 50_000, 3),
        (Settings(), 3, 1),
        (Settings(device="cuda"), 50_000, 2),
        (Settings(method="layout", device="cuda"), 50_000, 32),
        (Settings(model="nobody/never-downloaded"), 50_000, 1),
    ],
)
def test_default_jobs(settings, pages, jobs):
    assert default_jobs(settings, pages) == jobs


def test_a_larger_model_gets_fewer_workers():
    Path("model").mkdir()
    with open("model/model.safetensors", "wb") as weights:
        weights.truncate(GIB)
    assert default_jobs(Settings(model="model"), 50_000) == 4


@pytest.mark.parametrize(
    "files",
    [
        {
            "own": "0::/job/step",
            "job/cpu.max": "250000 100000",
            "job/memory.max": 4 * GIB,
            "job/step/cpu.max": "max 100000",
            "job/step/memory.max": "max",
        },
        {
            "own": "4:memory:/job\n2:cpu,cpuacct:/job\n1:name=systemd:/",
            "cpu,cpuacct/cpu.cfs_quota_us": -1,
            "cpu,cpuacct/cpu.cfs_period_us": 100000,
            "cpu,cpuacct/job/cpu.cfs_quota_us": 300000,
            "cpu,cpuacct/job/cpu.cfs_period_us": 100000,
            "memory/job/memory.limit_in_bytes": 4 * GIB,
        },
    ],
    ids=["v2", "v1"],
)
def test_control_groups_limit_cores_and_memory(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(f"{content}\n")
    assert (resources.cores(), resources.memory()) == (3, 4 * GIB)


def test_a_log_gets_the_time_left_by_the_pace_of_ordered_pages(monkeypatch, capsys):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: clock.now))
    task = Task(SAMPLE.parent, SAMPLE.name, Path(), SAMPLE.name)
    with progress.Progress(10, written="ordered") as shown:
        for clock.now, status in [(10, "skipped"), (20, "skipped"), (80, "written")]:
            shown.add(Outcome(task, status))
    assert capsys.readouterr().err == "3 of 10 pages, 0:07:00 left\n1 ordered, 7 not reached.\n"


def test_the_recipe_for_offline_nodes_fetches_the_revision_that_is_used():
    from kraken_readorder.language.runtime import PINNED_REVISIONS

    model = DEFAULT_MODELS["semantic"]
    recipe = (SAMPLE.parents[1] / "docs" / "batch.md").read_text("utf-8")
    assert f"hf download {model} --revision {PINNED_REVISIONS[model]}" in recipe
