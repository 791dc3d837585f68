"""Reading and writing: each format at three sizes, a network of ten million edges, and a million input rows."""

import random
from statistics import median

from report import figure

SCALES = (1, 10, 100)
EDGES = 10_000_000
ROWS = 1_000_000
MATRIX = ("--rows", "source", "--unit", "stellate")


def gates(edges, fan_in):
    """Threshold gates with two-digit weights, whose sources lie all over the network."""
    rng = random.Random(1)
    units = edges // fan_in
    terms = [f"{rng.choice('+-')} {rng.randint(1, 999) / 100}*n{source}" for source in rng.sample(range(units), units)]
    yield "input\noutput n0\n"
    for unit in range(units):
        start = rng.randrange(units - fan_in)
        yield f"n{unit} = {' '.join(terms[start : start + fan_in]).removeprefix('+ ')} >= 0.5\n"


def circuit(count):
    rng = random.Random(1)
    yield from (f"INPUT(n{signal})\n" for signal in range(100))
    yield from (f"OUTPUT(n{signal})\n" for signal in range(100, count + 100, 4))
    for signal in range(100, count + 100):
        first, second = rng.sample(range(max(0, signal - 1000), signal), 2)
        yield f"n{signal} = {rng.choice(('NAND', 'NOR'))}(n{first}, n{second})\n"


def genes(count):
    rng = random.Random(1)
    return (f"g{gene}, g{rng.randrange(count)} & !g{rng.randrange(count)}\n" for gene in range(count))


def cubes(count):
    rng = random.Random(1)
    yield ".i 24\n.o 4\n"
    yield from (f"{rng.getrandbits(24):024b} {rng.getrandbits(4):04b}\n" for _ in range(count))


def transitions(count):
    rng = random.Random(1)
    yield ".i 2\n.o 1\n"
    yield from (f"{row % 4:02b} s{row // 4} s{rng.randrange(count // 4)} {rng.getrandbits(1)}\n" for row in range(count))


def entries(count, pattern, head=""):
    rng = random.Random(1)
    nodes = count // 50
    yield head.format(nodes, count)
    yield from (pattern.format(rng.randint(1, nodes), rng.randint(1, nodes), rng.randint(1, 999) / 100) for _ in range(count))


def vectors(count):
    rng = random.Random(1)
    rows = [",".join(f"{vector:08b}") + "\n" for vector in range(256)]
    return ["a,b,c,d,e,f,g,h\n", *rng.choices(rows, k=count)]


def copy(file):
    return ["convert", file, f"copy-{file}"]


def matrix(file):
    return ["synth", "matrix", file, *MATRIX]


def simulate(file):
    return ["run", "--expr", "y = a & b | c ^ d; z = e + f + g + h >= 2", "--input", file, "-o", "trace.csv"]


# What is counted, how many at the smallest scale, the generator with its format, the formats made from that, and the command.
KINDS = [
    ("edges, fan-in 100", EDGES // 100, lambda edges: gates(edges, 100), "lim", ["json", "lim"], copy),
    ("edges, fan-in 5", EDGES // 1000, lambda edges: gates(edges, 5), "lim", ["json", "lim"], copy),
    ("gates", 2000, circuit, "bench", ["json", "lim", "blif", "bench", "aig", "aag", "th"], copy),
    ("genes", 500, genes, "bnet", ["bnet", "sbml"], copy),
    ("cubes", 1000, cubes, "pla", ["pla"], copy),
    ("transitions", 2000, transitions, "kiss2", ["kiss2", "csv"], copy),
    ("edges", 10_000, lambda count: entries(count, "n{} n{} {}\n"), "edges", ["edges"], matrix),
    ("edges", 10_000, lambda count: entries(count, "n{},n{},{}\n"), "csv", ["csv"], matrix),
    ("entries", 10_000, lambda count: entries(count, "{} {} {}\n", "%%MatrixMarket matrix coordinate real general\n{0} {0} {1}\n"), "mtx", ["mtx"], matrix),
    ("input rows", ROWS // 100, vectors, "csv", ["csv"], simulate),
]


def run(bench):
    print("| work | command | 1x | 10x | 100x | 100x, whole command | its peak memory |\n" + "|---" * 7 + "|")
    for noun, smallest, generate, own, extensions, command in KINDS:
        works = {extension: f"{smallest * SCALES[-1]:,} {noun}, .{extension}" for extension in extensions}
        wanted = [extension for extension, work in works.items() if bench.wants(work)]
        for scale in SCALES if wanted else ():
            with open(bench.scratch / f"seed{scale}.{own}", "w") as file:
                file.writelines(generate(smallest * scale))
        for extension in wanted:
            files = [f"seed{scale}.{own}" for scale in SCALES]
            if command is copy:
                files = rewritten(bench, files, extension)
            warm = bench.warm(*map(command, files))
            whole = bench.limen(*command(files[-1]))
            cells = [f"{figure(seconds)} s" for seconds in [*map(median, warm), whole.seconds]]
            print(f"| {works[extension]} | {command(files[0])[0]} | {' | '.join(cells)} | {whole.megabytes:,.0f} MB |", flush=True)
            for file in [*bench.scratch.glob("net*"), *bench.scratch.glob("copy-net*")]:
                file.unlink()
    bench.note("convert loads a file and saves it in the same format. The three sizes are timed in one warm shell.")


def rewritten(bench, seeds, extension):
    """The files as Limen writes them in a format."""
    files = [f"net{scale}.{extension}" for scale in SCALES]
    (bench.scratch / "write.gosh").write_text("".join(f"convert {seed} {file}\n" for seed, file in zip(seeds, files)))
    bench.limen("shell", "write.gosh")
    return files
