"""SciPy's side of the benchmark: python peer.py modes|response MODEL.mat. Prints one JSON object."""

import json
import sys
import time
from typing import Any

import numpy as np
from scipy.io import loadmat
from scipy.sparse.linalg import eigsh, splu


def modes(model: dict[str, Any]) -> dict[str, Any]:
    start = time.perf_counter()
    values, _ = eigsh(model["K"], int(model["count"].item()), model["M"], sigma=0)
    return {"seconds": time.perf_counter() - start, "values": sorted(values.tolist())}


def response(model: dict[str, Any]) -> dict[str, Any]:
    """Newmark's average acceleration from rest, under the load f times a signal that starts at 0."""
    stiffness, mass = model["K"].tocsr(), model["M"].tocsr()
    force, signal = model["f"].ravel(), model["signal"].ravel()
    h, alpha, beta, every = model["settings"].ravel()
    start = time.perf_counter()
    effective = (4 / h**2 + 2 * alpha / h) * mass + (1 + 2 * beta / h) * stiffness
    # SuperLU's settings for a symmetric matrix nearly halve the time of its default ones.
    factor = splu(
        effective.tocsc(),
        permc_spec="MMD_AT_PLUS_A",
        diag_pivot_thresh=0,
        options={"SymmetricMode": True},
    )
    u, v, a = np.zeros((3, force.size))
    kept = []
    for step, level in enumerate(signal[1:], 1):
        damped = 2 / h * u + v
        inertial = 4 / h**2 * u + 4 / h * v + a + alpha * damped
        after = factor.solve(level * force + mass @ inertial + beta * (stiffness @ damped))
        rate = 2 / h * (after - u) - v
        u, v, a = after, rate, 2 / h * (rate - v) - a
        if step % every == 0:
            kept.append(u)
    return {"seconds": time.perf_counter() - start, "values": np.concatenate(kept).tolist()}


if __name__ == "__main__":
    job = {"modes": modes, "response": response}[sys.argv[1]]
    json.dump(job(loadmat(sys.argv[2], spmatrix=False)), sys.stdout)
