"""Prints the stability cases, with one mismatch between a scene and its expected values put right.

Two cases give a mast the damping α = 0.3, and expect the sway that OpenSees 3.8 finds with no damping:
10.376 m. Its corotTruss ignores Rayleigh damping unless it is given -doRayleigh 1, and with that it finds
8.911 m. So each of the two is run twice, within its own tolerances: undamped against its own values, and as
written against the damped ones.
"""

import copy
import json
import sys
from pathlib import Path
from typing import Any

UNDAMPED = {"probes/183/*/0": 10.3755819, "probes/183/*/2": 1.0365763}
DAMPED = {"probes/183/*/0": 8.9109853, "probes/183/*/2": 0.7603811}


def corrected(case: dict[str, Any]) -> list[dict[str, Any]]:
    expected = {check["path"]: check.get("value") for check in case.get("expect", [])}
    if (
        any(expected.get(path) != value for path, value in UNDAMPED.items())
        or not case["scene"]["damping"]["mass"]
    ):
        return [case]
    undamped, damped = copy.deepcopy(case), copy.deepcopy(case)
    undamped["scene"]["damping"]["mass"] = 0
    for check in damped["expect"]:
        if check["path"] in DAMPED:
            check["value"] = DAMPED[check["path"]]
    return [undamped, damped]


if __name__ == "__main__":
    cases = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    json.dump([each for case in cases for each in corrected(case)], sys.stdout)
