"""Seeded inputs of any size. The file KIND-SIZE.EXT is written by the function KIND, which yields its lines or its bytes."""

import math
import random
import struct
import zlib

WIDTH = 32


def wiring(size, draw, fan_in):
    """Feed-forward units that read the 200 signals before them, so that depth grows with size."""
    signals = [f"i{k}" for k in range(WIDTH)]
    unread = set()
    rows = []
    for unit in range(size):
        sources = draw.sample(signals[-200:], fan_in)
        unread.difference_update(sources)
        unread.add(f"g{unit}")
        signals.append(f"g{unit}")
        rows.append((f"g{unit}", sources))
    return signals[:WIDTH], sorted(unread), rows


def feed_forward(size, draw, fan_in, rule):
    inputs, outputs, rows = wiring(size, draw, fan_in)
    yield "input " + " ".join(inputs)
    yield "output " + " ".join(outputs)
    for name, sources in rows:
        yield f"{name} = {rule(*sources)}"


def logic(size, draw):
    rules = ("{} & !{} | {}", "({} | {}) & !{}", "{} ^ {} & {}")
    return feed_forward(size, draw, 3, lambda *sources: draw.choice(rules).format(*sources))


def gates(size, draw):
    return feed_forward(size, draw, 4, lambda a, b, c, d: f"2*{a} + {b} + {c} - {d} >= 2")


def vetoes(size, draw):
    return feed_forward(size, draw, 3, lambda a, b, c: f"mcculloch-pitts({a}, {b}, veto {c}, threshold=1)")


def rectifiers(size, draw):
    return feed_forward(size, draw, 3, lambda a, b, c: f"stellate(0.6*{a}, 0.7*{b}, -0.3*{c})")


def linear(size, draw):
    return feed_forward(size, draw, 2, lambda a, b: f"0.5*{a} - 0.5*{b}")


def shallow(size, draw):
    """Many gates side by side, under ten inputs."""
    inputs = [f"i{k}" for k in range(10)]
    yield "input " + " ".join(inputs)
    yield "output " + " ".join(f"y{k}" for k in range(size))
    for unit in range(size):
        a, b, c, d = draw.sample(inputs, 4)
        yield f"y{unit} = 2*{a} + {b} + {c} - {d} >= 2"


def schedules(size, draw):
    return feed_forward(size, draw, 2, lambda a, b: f"threshold({a}, {b}, threshold-schedule=[1, 2])")


def ring(rule):
    """Units that each read three others, anywhere."""

    def write(size, draw):
        yield "output u0"
        for unit in range(size):
            yield f"u{unit} = " + rule.format(*(f"u{other}" for other in draw.sample(range(size), 3)))

    return write


UNITS = {
    "automaton": "automaton({0}, next={{even: [odd, even], odd: [odd, even]}}, output={{even: 0, odd: 1}})",
    "equations": "equations({0}, rates={{v: 1.5 + 0.1*sum - v, s: -s}}, output=s, events=[{{when: v >= 1, reset: {{v: 0, s: s + 1}}}}])",
    "hodgkin-huxley": "hodgkin-huxley(0.01*{0}, current=10)",
    "logic": "!{0} & {1} | !{2}",
    "mcculloch-pitts": "mcculloch-pitts({0}, {1}, veto {2}, threshold=0)",
    "noisy": "noisy({0}, {1}, -1*{2}, threshold=1, p=0.3)",
    "primitive": "primitive({0}, -1*{1}, 0.5*{2}, activation=tanh(x + 0.1))",
    "pyramidal": "pyramidal(0.5*{0}, -0.7*{1}, veto {2}, threshold=-0.5, veto-level=0.9)",
    "stellate": "stellate(0.5*{0}, -0.7*{1}, 0.2*{2}, threshold=-0.5)",
    "stochastic": "stochastic({0}, {1}, -1*{2}, threshold=0.5, temperature=1)",
    "threshold": "{0} - {1} - {2} >= 0",
}
globals().update({name.replace("-", "_") + "_ring": ring(rule) for name, rule in UNITS.items()})
delayed_ring = ring(UNITS["equations"].replace("{0}", "{0}, -1*{1}") + ", delays=[0.3, 0.47]")
glass_ring = ring(UNITS["logic"])


def spins(size, draw):
    yield from (f"stored u{k} = u{(k - 1) % size} + u{(k + 1) % size} >= 1" for k in range(size))


def genes(size, draw):
    yield "targets, factors"
    for gene in range(size):
        a, b, c = (f"g{other}" for other in draw.sample(range(size), 3))
        yield f"g{gene}, " + draw.choice((f"{a} & !{b} | {c}", f"!{a} & ({b} | {c})", f"{a} | !{b}"))


def cascade(size, draw):
    """A signalling cascade below a switch: few attractors, however many genes."""
    yield from ("targets, factors", "g0, !g1", "g1, !g0")
    for gene in range(2, size):
        a, b = (f"g{draw.randrange(max(0, gene - 5), gene)}" for _ in range(2))
        yield f"g{gene}, " + draw.choice((f"{a} & !{b}", f"!{a} | {b}"))


def driven(size, draw):
    """A chain of rate units below one input."""
    yield from ("input u", f"output x{size - 1}", "x0 = stellate(0.5*u)")
    for unit in range(1, size):
        yield f"x{unit} = stellate(0.25*u, 0.5*x{unit - 1})"


def oscillator(size, draw):
    """An oscillator, and a chain that follows it."""
    yield from ("param I = 0.5", "v' = v - v**3/3 - w + I", "w' = 0.08*(v + 0.7 - 0.8*w)", "x0' = v - x0")
    yield from (f"x{unit}' = 0.5*x{unit - 1} - x{unit}" for unit in range(1, size))


def machine(size, draw):
    yield from (".i 2", ".o 2", ".r s0")
    for state in range(size):
        for symbol in range(4):
            target = (state + 1) % size if symbol == 0 else draw.randrange(size)
            yield f"{symbol:02b} s{state} s{target} {draw.getrandbits(2):02b}"


def counter(size, draw):
    yield from ("input c0", f"output q{size - 1}")
    for bit in range(size):
        yield from (f"stored q{bit} = q{bit} ^ c{bit}, init=0", f"c{bit + 1} = q{bit} & c{bit}")


def table(size, draw):
    yield "".join(draw.choices("01", k=2**size))


def weighted(size, draw):
    weights = [draw.randrange(1, 4 * size) for _ in range(size)]
    yield "y = " + " + ".join(f"{weight}*x{k}" for k, weight in enumerate(weights)) + f" >= {sum(weights) // 2}"


def count(size, draw):
    yield "y = " + " + ".join(f"x{k}" for k in range(size)) + f" == {size // 2}"


def matrix(size, draw):
    return (",".join(f"{draw.gauss(0, 1):.4f}" for _ in range(size)) for _ in range(size))


def array_of(size, draw):
    """A square matrix as NumPy saves it."""
    header = f"{{'descr': '<f8', 'fortran_order': False, 'shape': ({size}, {size}), }}".ljust(117) + "\n"
    yield b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header.encode()
    yield from (struct.pack(f"<{size}d", *(draw.gauss(0, 1) for _ in range(size))) for _ in range(size))


def photo(size, draw):
    """A square PNG of black and white pixels."""
    rows = b"".join(b"\0" + bytes(draw.choices((0, 255), k=size)) for _ in range(size))
    yield b"\x89PNG\r\n\x1a\n"
    for chunk in (b"IHDR" + struct.pack(">2I5B", size, size, 8, 0, 0, 0, 0), b"IDAT" + zlib.compress(rows), b"IEND"):
        yield struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))


def bitmap(size, draw):
    yield f"P1 {size} {size}"
    yield from (" ".join(draw.choices("01", k=size)) for _ in range(size))


def patterns(size, draw):
    return (",".join(draw.choices(("-1", "1"), k=size)) for _ in range(5))


def pits(size, draw):
    yield "a,b,c,d"
    yield from (",".join(f"{draw.random():.6f}" for _ in range(4)) for _ in range(size))


def samples(size, draw):
    yield "x,y"
    yield from (f"{k / size},{math.sin(3 * k / size) + draw.gauss(0, 0.01):.6f}" for k in range(size))


def picture(size, draw):
    return ("".join(draw.choices("#.", k=size)) for _ in range(size))


def cases(size, draw):
    yield ",".join([*(f"i{k}" for k in range(WIDTH)), "y"])
    for _ in range(size):
        bits = draw.choices("01", k=WIDTH)
        yield ",".join([*bits, str(bits.count("1") % 2)])


def parity(size, draw):
    yield "y = " + " ^ ".join(f"i{k}" for k in range(size))


def write(path):
    kind, _, size = path.stem.rpartition("-")
    lines = globals()[kind.replace("-", "_")](int(size), random.Random(int(size)))
    path.write_bytes(b"".join(line if isinstance(line, bytes) else f"{line}\n".encode() for line in lines))
