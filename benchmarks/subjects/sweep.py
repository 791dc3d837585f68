"""What a sweep costs beside its jobs, its memory over a million of them, what a new parameter costs, and what a second core adds."""

import csv
import sys
from pathlib import Path
from statistics import median

from report import figure

sys.path.append(str(Path(__file__).with_name("scaling")))

import inputs  # noqa: E402

TINY = ("run", "--expr", "y = a & b", "--random", 1)
HEAVY = ("run", "--expr", "V = hodgkin-huxley(current={I})", "--until", 20000, "--final")
FEW, MANY = 100_000, 1_000_000
UNITS, JOBS = 10_000, 100
ROWS = "--random 10 --watch g9999"
# A kind of network, the text that the parameter p replaces, its stand-in, and the options of a short run.
TUNED = [
    ("gates", ">= 2", ">= p", f"--scheduler synchronous {ROWS}"),
    ("gates", ">= 2", ">= p", f"--scheduler clocked {ROWS}"),
    ("stochastic-ring", "temperature=1", "temperature=p", "--scheduler async --until 10"),
    ("stellate-ring", "(0.5*", "(p*", "--scheduler ode --until 0.1"),
    ("hodgkin-huxley-ring", "current=10", "current=p", "--scheduler ode --until 0.1"),
]


def sweep(bench, *words):
    (bench.scratch / "table.csv").unlink(missing_ok=True)
    return bench.limen("sweep", "-o", "table.csv", *words)


def rows(bench):
    with open(bench.scratch / "table.csv", newline="") as table:
        return [{**row, "seconds": ""} for row in csv.DictReader(table)]


def parameters(bench):
    """The median job of a sweep on one thread, when seeds change, and when a parameter of one unit or of all does."""
    for kind, fixed, tuned, options in TUNED:
        file = bench.scratch / f"{kind}-{UNITS}.lim"
        inputs.write(file)
        text = file.read_text()
        cells = []
        for units, axis in ((1, ("--seeds", JOBS)), (1, ("--vary", "p=0.01:1:0.01")), (UNITS, ("--vary", "p=0.01:1:0.01"))):
            file.write_text("param p = 0.5\n" + text.replace(fixed, tuned, units))
            sweep(bench, "--threads", 1, *axis, "--", "run", file, "--final", *options.split())
            with open(bench.scratch / "table.csv", newline="") as table:
                cells.append(f"{figure(1000 * median(float(row['seconds']) for row in csv.DictReader(table)))} ms")
        bench.report.cells(("network", "run", "seeds", "a parameter of one unit", "of all"), file.stem, options, *cells)
    bench.report.end_table()
    print()


def run(bench):
    if bench.wants("parameters"):
        parameters(bench)
    if bench.wants("tiny jobs"):
        few, many = (sweep(bench, "--threads", 1, "--seeds", count, "--", *TINY) for count in (FEW, MANY))
        bench.bound("a million tiny jobs", "a job, start-up included", [many.seconds / MANY * 1000], 1, "ms")
        bench.note(f"Peak memory at {FEW:,} and {MANY:,} jobs: {few.megabytes:.0f} and {many.megabytes:.0f} MB.")
    if bench.wants("two cores") and bench.cores > 1:
        def timed(threads):
            return sweep(bench, "--threads", threads, "--vary", "I=10:29.95:0.05", "--", *HEAVY).seconds, rows(bench)

        two, one = bench.repeat(lambda: timed(2), lambda: timed(1))
        bench.agree("two cores", two[0][1], one[0][1])
        bench.times("400 Hodgkin-Huxley runs on two cores", "whole command", "one thread", [each[0] for each in two], [each[0] for each in one], target=1.8)
