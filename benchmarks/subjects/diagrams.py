"""`draw` as a whole command, on threshold networks of 200 units with random wiring, the hardest kind to lay out."""

import random

UNITS = 200
INPUTS = 12


def network(fan_in, recurrent):
    rng = random.Random(1)
    yield "input " + " ".join(f"n{signal}" for signal in range(INPUTS)) + "\n"
    yield f"output n{INPUTS + UNITS - 1}\n"
    for signal in range(INPUTS, INPUTS + UNITS):
        sources = rng.sample(range(INPUTS + UNITS if recurrent else signal), fan_in)
        terms = ", ".join(f"{rng.choice((-2, -1, 1, 2, 3))}*n{source}" for source in sources)
        yield f"n{signal} = threshold({terms}, threshold=1)\n"


def run(bench):
    for wiring, fan_in, recurrent in (("feed-forward", 3, False), ("recurrent", 2, True)):
        work = f"draw {UNITS} units, {wiring}, fan-in {fan_in}"
        if not bench.wants(work):
            continue
        (bench.scratch / "net.lim").write_text("".join(network(fan_in, recurrent)))
        for kind in ("svg", "png"):
            (seconds,) = bench.repeat(lambda: bench.limen("draw", "net.lim", "--view", "network", "-o", f"net.{kind}").seconds)
            bench.bound(work, f"whole command, {kind.upper()}", seconds, 3)
