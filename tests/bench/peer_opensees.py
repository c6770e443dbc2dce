"""OpenSees's side of the benchmark: python peer_opensees.py MODEL.json SOLVER. Prints one JSON object."""

import json
import sys
import time
from pathlib import Path
from typing import Any

import opensees as ops


def build_frame(frame: dict[str, Any]) -> None:
    """One elastic element with a consistent mass for each member, on clamped feet."""
    ops.model("basic", "-ndm", 3, "-ndf", 6)
    for number, position in enumerate(frame["nodes"], 1):
        ops.node(number, *map(float, position))
    for number in frame["held"]:
        ops.fix(number, 1, 1, 1, 1, 1, 1)
    # The section is round, so any vector across all the members will do.
    ops.geomTransf("Linear", 1, 0.3, 0.5, 0.8)
    constants = [float(frame[key]) for key in ("area", "e", "g", "j", "iy", "iz")]
    for number, ends in enumerate(frame["bars"], 1):
        ops.element("elasticBeamColumn", number, *ends, *constants, 1, "-mass", frame["mass"], "-cMass")


def build_truss(truss: dict[str, Any], element: str) -> None:
    """Bars with lumped masses, on pinned feet."""
    ops.model("basic", "-ndm", 3, "-ndf", 3)
    for number, position in enumerate(truss["nodes"], 1):
        ops.node(number, *map(float, position))
    for number in truss["held"]:
        ops.fix(number, 1, 1, 1)
    ops.uniaxialMaterial("Elastic", 1, float(truss["e"]))
    for number, ends in enumerate(truss["bars"], 1):
        ops.element(element, number, *ends, truss["area"], 1, "-rho", truss["mass"])


def modes(tower: dict[str, Any], solver: str) -> dict[str, Any]:
    if "iy" in tower:
        build_frame(tower)
    else:
        build_truss(tower, "Truss")
    start = time.perf_counter()
    ops.constraints("Plain")
    ops.numberer("RCM")
    ops.system(solver)
    ops.algorithm("Linear")
    ops.integrator("LoadControl", 1.0)
    ops.analysis("Static")
    values = ops.eigen(tower["count"])
    return {"seconds": time.perf_counter() - start, "values": values}


def build_column(column: dict[str, Any]) -> None:
    """Corotational bars under forces that grow and then stay."""
    build_truss(column, "corotTruss")
    ops.timeSeries("Path", 1, "-time", 0.0, column["ramp"], 1e9, "-values", 0.0, 1.0, 1.0)
    ops.pattern("Plain", 1, 1)
    for number in column["loaded"]:
        ops.load(number, column["force"], 0.0, 0.0)


def sway(column: dict[str, Any], solver: str) -> dict[str, Any]:
    start = time.perf_counter()
    build_column(column)
    ops.constraints("Plain")
    ops.numberer("RCM")
    ops.system(solver)
    ops.test("NormDispIncr", 1e-4, 30)
    ops.algorithm("Newton")
    ops.integrator("Newmark", 0.5, 0.25)
    ops.analysis("Transient")
    values = []
    for _ in range(column["steps"]):
        if ops.analyze(1, column["step"]) != 0:
            raise RuntimeError("a step of OpenSees did not converge")
        values.append(ops.nodeDisp(len(column["nodes"]), 1))
    return {"seconds": time.perf_counter() - start, "values": values}


if __name__ == "__main__":
    model = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    json.dump((sway if "steps" in model else modes)(model, sys.argv[2]), sys.stdout)
