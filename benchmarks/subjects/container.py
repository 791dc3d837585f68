"""What the container costs: starting, a third party's unit beside the same built-in, and the pause of a swap."""

import random

from bench import ROOT

SMALL = ["analyze", "stats", ROOT / "examples" / "adder.blif"]
UNITS = 10_000


def ring(bench, name, rule):
    """Stored units that each read four others."""
    draw = random.Random(1)
    lines = (f"stored u{unit} = " + rule.format(*draw.sample(range(UNITS), 4)) for unit in range(UNITS))
    (bench.scratch / name).write_text("output u0\n" + "\n".join(lines) + "\n")
    return name


def start(bench, work):
    bench.bound(work, "start to exit", *bench.repeat(lambda: bench.limen(*SMALL).seconds), 1)
    bench.bound(work, "in the shell", [1000 * seconds for seconds in bench.warm(SMALL)[0]], 50, "ms")


def plugin(bench, work):
    """The scaffold's unit fires when half of its lines are active."""
    bench.limen("plugin", "new", "quorum", "--kind", "unit")
    bench.command(bench.peer("mvn"), "-q", "-f", "quorum/pom.xml", "-Dmaven.test.skip", "package")
    theirs = ring(bench, "built-in.lim", "mcculloch-pitts(u{}, u{}, u{}, u{}, threshold=2)")
    ours = ring(bench, "plugin.lim", "quorum(u{}, u{}, u{}, u{}, share=0.5)")
    common = ["--plugin", "quorum/target/quorum.jar", "--init", "random:0.23", "--seed", 1, "--threads", 1, "--summary"]
    for kernel, options in {
        "bit-sliced": ["--trials", 50_000, "--until", 100],
        "async": ["--scheduler", "async", "--order", "sweep", "--until", 20_000],
    }.items():
        commands = [["run", file, *common, *options] for file in (ours, theirs)]
        bench.agree(work, *(bench.limen(*words).out for words in commands))
        bench.times(work, f"warm command, {kernel}", "the built-in", *bench.warm(*commands), target=round(1 / 1.1, 2))


def swaps(bench, work):
    """Each swap is the first to its scheduler in a new process. The time is elapsed, even with --cpu."""
    file = ring(bench, "gates.lim", "u{} + u{} + u{} - u{} >= 1")
    for order in (("synchronous", "async", "clocked", "ode"), ("async", "synchronous")):
        (runs,) = bench.repeat(lambda: bench.java("org.limen.benchmarks.SwapPauses", file, *order).out.split())
        for before, after, pauses in zip(order, order[1:], zip(*runs)):
            bench.bound(work, f"longest gap between rows, {before} to {after}", [1000 * float(each) for each in pauses], 100, "ms")


def run(bench):
    for work, measure in (("a small command", start), ("a third party's unit", plugin), ("a swap on 10,000 units", swaps)):
        if bench.wants(work):
            measure(bench, work)
