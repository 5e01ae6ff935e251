"""Time Descent Lab and its peers, and print the tables of docs/performance.md."""

import argparse
import os

from tests.benchmarks import tables

PARTS = {
    "peers": tables.peers,
    "growth": tables.growth,
    "frames": tables.frames,
    "holds": tables.holds,
    "endurance": tables.endurance,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    usual = [name for name in PARTS if name != "endurance"]
    parser.add_argument(
        "--only", choices=PARTS, nargs="+", default=usual, help="all but endurance, if not given"
    )
    for name, package in (
        ("orange", "Orange3-Educational"),
        ("surprise", "scikit-surprise"),
        ("open-spiel", "open_spiel"),
    ):
        parser.add_argument(
            f"--{name}", type=os.path.abspath, metavar="PYTHON", help=f"a Python that has {package}"
        )
    parser.add_argument("--all", action="store_true", help="list every case, and every hold")
    parser.add_argument("--minutes", type=float, default=10, help="of flat-out training")
    options = parser.parse_args()
    for name in options.only:
        PARTS[name](options)
