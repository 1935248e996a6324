"""How many workers this machine has room for."""

from __future__ import annotations

import math
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

from kraken_readorder.settings import DEFAULT_MODELS, Settings

GIB = 2**30
WORKER_MEMORY = {"layout": 0.25 * GIB, "semantic": 0.8 * GIB, "paper": 3.5 * GIB}
"""With each method's default models. Few pages need that of `semantic`, but in a long run each worker meets one."""
SHARED_MEMORY = {"layout": 0.1 * GIB, "semantic": 0.7 * GIB, "paper": 0.7 * GIB}
"""The command itself, and the libraries and stored weights that all workers map from the same files."""
PAGES_WORTH_A_WORKER = {"layout": 16, "semantic": 8, "paper": 1}
WORKERS_PER_GPU = 2
"""One lays out a page while the other scores. More would only fill the GPU's memory."""

CGROUPS = Path("/sys/fs/cgroup")
OWN_CGROUPS = Path("/proc/self/cgroup")


def default_jobs(settings: Settings, pages: int) -> int:
    room = memory() - SHARED_MEMORY[settings.method]
    limits = [cores(), room / _worker_memory(settings), pages / PAGES_WORTH_A_WORKER[settings.method]]
    if _uses_gpu(settings):
        limits.append(WORKERS_PER_GPU)
    return max(1, int(min(limits)))


def cores() -> int:
    """Within the CPU affinity, which SLURM and taskset set, and the quota that containers set."""
    counts = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    for folder in _cgroup_folders("cpu"):
        match _numbers(folder, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                counts.append(math.ceil(quota / period))
    return min(counts)


def memory() -> int:
    """Bytes available, within the limit of a container or a SLURM job."""
    limits = [psutil.virtual_memory().available]
    for folder in _cgroup_folders("memory"):
        limits += _numbers(folder, "memory.max", "memory.high", "memory.limit_in_bytes")
    return min(limits)


def _cgroup_folders(controller: str) -> Iterator[Path]:
    """This process's control groups, of either version, and those above them, whose limits hold too."""
    for line in OWN_CGROUPS.read_text().splitlines() if OWN_CGROUPS.exists() else ():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            group = PurePosixPath(path.lstrip("/"))
            yield from (CGROUPS / controllers / level for level in (group, *group.parents))


def _numbers(folder: Path, *names: str) -> list[int]:
    """The numbers in those of the files that exist. "max" and -1, which mean no limit, are left out."""
    words: list[str] = []
    for name in names:
        with suppress(OSError):
            words += (folder / name).read_text().split()
    return [int(word) for word in words if word.isdigit()]


def _worker_memory(settings: Settings) -> float:
    need = WORKER_MEMORY[settings.method]
    if settings.method == "layout" or settings.model is None or settings.model == DEFAULT_MODELS[settings.method]:
        return need
    # Weights stored in 16 bits may double when loaded. A model of unknown size gets the machine to itself.
    return need + (2 * _stored_weights(settings.model) or math.inf)


def _stored_weights(model: str) -> int:
    """Bytes of a model in a folder or in the download cache, or 0."""
    from huggingface_hub import try_to_load_from_cache

    folder = Path(model)
    if not folder.is_dir():
        with suppress(ValueError):  # not a model's name, as loading it will say
            if isinstance(config := try_to_load_from_cache(model, "config.json"), str):
                folder = Path(config).parent
    return max(sum(file.stat().st_size for file in folder.glob(kind)) for kind in ("*.safetensors", "*.bin"))


def _uses_gpu(settings: Settings) -> bool:
    """Judged without torch, which takes seconds and hundreds of megabytes to import."""
    if settings.method == "layout" or settings.device == "cpu":
        return False
    if settings.device != "auto":
        return True
    hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
    return not hidden and (
        Path("/dev/nvidiactl").exists() or sys.platform == "win32" and bool(shutil.which("nvidia-smi"))
    )
