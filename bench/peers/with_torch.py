"""The benchmark's workloads in PyTorch."""

import sys
import warnings
from typing import Any

import numpy as np
import torch
from serve import Job, close, read_csr, serve


def rand(dtype: str, *shape: int) -> Any:
    return torch.rand(shape, dtype=getattr(torch, dtype), device="cuda")


def load(dtype: str, path: str) -> Any:
    return torch.from_numpy(np.fromfile(path).astype(dtype)).cuda()


def load_csr(dtype: str, stem: str) -> Any:
    values, indices, offsets = (torch.from_numpy(part).cuda() for part in read_csr(stem))
    n = len(offsets) - 1
    return torch.sparse_csr_tensor(offsets, indices, values.to(getattr(torch, dtype)), (n, n))


def inverse(dtype: str, n: int, pages: int) -> Job:
    identity = torch.eye(n, device="cuda")
    x = rand(dtype, pages, n, n) + n * identity
    return Job(lambda: torch.linalg.inv_ex(x)[0], lambda y: close(x[-1] @ y[-1], identity))


def sort(dtype: str, length: int, lines: int, order: str) -> Job:
    keys = rand(dtype, lines, length)
    keys = {"random": keys, "sorted": keys.cumsum(1), "ties": (4 * keys).floor()}[order]
    return Job(
        lambda: torch.sort(keys, dim=1, stable=True),
        lambda r: (r.values[-1].diff() >= 0).all() and keys[-1, r.indices[-1]].equal(r.values[-1]),
    )


def gemm(dtype: str, n: int) -> Job:
    a, b = rand(dtype, n, n), rand(dtype, n, n)
    return Job(lambda: a @ b, lambda c: close(c[0], a[0] @ b))


def spmv(dtype: str, stem: str, op: str) -> Job:
    a, x = load_csr(dtype, stem), load(dtype, stem + ".x")
    a = a.t() if op == "t" else a
    return Job(lambda: a @ x, lambda y: close(y, load(dtype, f"{stem}.y{op}")))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    kinds = {f.__name__: f for f in (inverse, sort, gemm, spmv)}
    sys.exit(serve("PyTorch", kinds, torch.cuda.synchronize, torch.cuda.empty_cache))
