"""The Walsh transform of a random truth table, beside NumPy."""

import random
import sys
from pathlib import Path

from bench import Missing

VARIABLES = 24
WORK = f"Walsh transform of 2^{VARIABLES}"
HERE = Path(__file__).parent.resolve()


def run(bench):
    if not bench.wants(WORK):
        return
    if bench.command(sys.executable, "-c", "import numpy", statuses=(0, 1)).err:
        raise Missing("NumPy was not found; apt install python3-numpy")
    (bench.scratch / "table.bits").write_bytes(random.Random(1).randbytes(2**VARIABLES // 8))
    ours = bench.jmh("WalshBenchmark", 5, 3 * bench.repeats)
    (theirs,) = bench.repeat(lambda: bench.command(sys.executable, HERE / "walsh" / "transform.py").out.split())
    bench.agree(WORK, (bench.scratch / "checksum.txt").read_text(), theirs[0][1])
    bench.times(WORK, "kernel, one thread", "NumPy", ours, [float(each[0]) for each in theirs], target=6)
