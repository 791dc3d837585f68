"""What a sweep costs beside its jobs, its memory over a million of them, and what a second core adds."""

import csv

TINY = ("run", "--expr", "y = a & b", "--random", 1)
HEAVY = ("run", "--expr", "V = hodgkin-huxley(current={I})", "--until", 20000, "--final")
FEW, MANY = 100_000, 1_000_000


def sweep(bench, *words):
    (bench.scratch / "table.csv").unlink(missing_ok=True)
    return bench.limen("sweep", "-o", "table.csv", *words)


def rows(bench):
    with open(bench.scratch / "table.csv", newline="") as table:
        return [{**row, "seconds": ""} for row in csv.DictReader(table)]


def run(bench):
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
