"""The benchmark's workloads in CuPy."""

import inspect
import sys
from typing import Any

import cupy
import cupyx.scipy.sparse as sparse
import numpy as np
from cupyx.scipy.sparse import linalg
from serve import Job, close, read_csr, serve


def rand(dtype: str, *shape: int) -> Any:
    return cupy.random.random(shape, dtype=dtype)


def load(dtype: str, path: str) -> Any:
    return cupy.asarray(np.fromfile(path), dtype=dtype)


def load_csr(dtype: str, stem: str) -> Any:
    values, indices, offsets = (cupy.asarray(part) for part in read_csr(stem))
    n = len(offsets) - 1
    return sparse.csr_matrix((values.astype(dtype), indices, offsets), shape=(n, n))


def inverse(dtype: str, n: int, pages: int) -> Job:
    identity = cupy.eye(n, dtype=dtype)
    x = rand(dtype, pages, n, n) + n * identity
    return Job(lambda: cupy.linalg.inv(x), lambda y: close(x[-1] @ y[-1], identity))


def spmv(dtype: str, stem: str, op: str) -> Job:
    a, x = load_csr(dtype, stem), load(dtype, stem + ".x")
    a = a.T if op == "t" else a
    return Job(lambda: a @ x, lambda y: close(y, load(dtype, f"{stem}.y{op}")))


def cg(dtype: str, stem: str) -> Job:
    a = load_csr(dtype, stem)
    b = cupy.ones(a.shape[0], dtype)
    tolerance = {"rtol" if "rtol" in inspect.signature(linalg.cg).parameters else "tol": 1e-8}
    return Job(
        lambda: linalg.cg(a, b, **tolerance)[0],
        lambda x: cupy.linalg.norm(b - a @ x) < 2e-8 * cupy.linalg.norm(b),
    )


if __name__ == "__main__":
    kinds = {f.__name__: f for f in (inverse, spmv, cg)}
    free_memory = cupy.get_default_memory_pool().free_all_blocks
    sys.exit(serve("CuPy", kinds, cupy.cuda.Device().synchronize, free_memory))
