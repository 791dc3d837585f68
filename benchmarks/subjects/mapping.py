"""synth map on the 31 ISCAS85 and EPFL circuits beside the recorded results of threABC's mapper, and on Verilog designs."""

import csv
import json
from pathlib import Path
from statistics import geometric_mean

from bench import ROOT, Failed

KEPT = ROOT / "benchmarks" / "target" / "mapping"
DESIGNS = Path(__file__).with_suffix("")
ARITHMETIC = {"adder", "multiplier", "square", "voter", "c6288"}

# Limen's options, the peer's columns, the measure, and how many times smaller Limen's is to be.
FLOWS = {
    "default": ([], "th6", "gates x levels", 2),
    "fast": (["--effort", "fast"], "th6", "gates x levels", 1),
    "high": (["--effort", "high"], "th6", "gates x levels", 2),
    "gates": (["--goal", "gates"], "th6", "gates", 1 / 0.6),
    "levels": (["--goal", "levels"], "th6", "levels", 1 / 0.6),
    "fan-in-8": (["--fan-in", "8"], "th8", "gates x levels", 2),
}


def measured(measure, gates, levels):
    return {"gates": gates, "levels": levels, "gates x levels": gates * levels}[measure]


def size(circuit):
    nodes = int(circuit["aig_nodes"])
    return "small" if nodes < 4000 else "middle" if nodes < 20_000 else "large" if nodes < 100_000 else "huge"


def source(bench, circuit):
    suffix = "aig" if circuit["suite"] == "epfl" else "bench"
    return bench.data(f"circuits/{circuit['suite']}/{circuit['circuit']}.{suffix}")


def mapped(bench, files, options, folder=None):
    """The facts of each file's proved mapping, and the seconds of the one shell that made them all."""
    kept = (f"-o '{folder / file.stem}.json'" if folder else "" for file in files)
    script = bench.scratch / "map.gosh"
    script.write_text("".join(f"synth map '{file}' --json {' '.join(options)} {out}\n" for file, out in zip(files, kept)))
    timed = bench.limen("shell", script)
    facts, rest = [], timed.out
    for file in files:
        found, end = json.JSONDecoder().raw_decode(rest := rest.lstrip())
        if found["check"] != "proved":
            raise Failed(f"{file.stem} was not proved")
        facts.append(found)
        rest = rest[end:]
    print(timed.err, end="")
    return facts, timed.seconds


def batches(flow, circuits):
    """Each circuit that is not small is a command of its own, since its time has a target."""
    if flow == "fast":
        return [circuits]
    groups = {}
    for circuit in circuits:
        groups.setdefault("small" if size(circuit) == "small" else circuit["circuit"], []).append(circuit)
    return groups.values()


def table(bench, flow, circuits):
    options, peer, measure, target = FLOWS[flow]
    print(f"\n| {flow} | gates | levels | seconds | threABC gates | levels | its seconds, as recorded | share of its {measure} |")
    print("|---" * 8 + "|")
    pairs, total = {}, 0
    for batch in batches(flow, circuits):
        results, seconds = mapped(bench, [source(bench, circuit) for circuit in batch], options, KEPT if flow == "default" else None)
        total += seconds
        for circuit, facts in zip(batch, results):
            ours, theirs = (facts["gates"], facts["levels"]), (int(circuit[f"{peer}_gates"]), int(circuit[f"{peer}_levels"]))
            pair = pairs[circuit["circuit"]] = measured(measure, *ours), measured(measure, *theirs)
            time = f"{seconds:.1f}" + (f" for {len(batch)}" if len(batch) > 1 else "")
            cells = [circuit["circuit"], *ours, time, *theirs, circuit[f"{peer}_cpu_s"], f"{pair[0] / pair[1]:.2f}"]
            print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    rows = [mean(f"{flow}, geometric mean of {len(pairs)}", measure, pairs.values(), target)]
    if flow == "default" and ARITHMETIC <= pairs.keys():
        rows.append(mean("default, five arithmetic circuits", measure, [pairs[name] for name in ARITHMETIC], 3))
    if flow == "fast":
        recorded = sum(float(circuit["th6_cpu_s"]) for circuit in circuits)
        rows.append((f"fast, {len(pairs)} in one shell", "seconds", "threABC, scaled", [total], [recorded * pace(bench)], 2))
    return rows


def mean(work, measure, pairs, target):
    ours, theirs = zip(*pairs)
    return work, measure, "threABC", [geometric_mean(ours)], [geometric_mean(theirs)], target


def baselines(bench):
    with bench.data("circuits/baselines.tsv").open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def abc(bench, script):
    return bench.command(bench.peer("berkeley-abc", "abc", apt="berkeley-abc"), "-q", script)


def pace(bench):
    """ABC's time for dc2 here, as a share of its time on the machine where the peer was recorded."""
    circuits = [circuit for circuit in baselines(bench) if size(circuit) == "large"]
    here = sum(abc(bench, f"read {source(bench, circuit)}; strash; dc2; dc2").seconds for circuit in circuits)
    return here / sum(float(circuit["dc2_cpu_s"]) for circuit in circuits)


def designs(bench, files):
    """Each design as Yosys gives it, and with its ports and nodes shuffled and its logic restructured by ABC."""
    plain, shuffled = [Path(f"{file.stem}.aig") for file in files], [Path(f"{file.stem}-shuffled.aig") for file in files]
    for file, first, second in zip(files, plain, shuffled):
        script = f"read_verilog {file}; synth -flatten -noabc; aigmap; opt_clean; write_aiger {first}"
        bench.command(bench.peer("yosys", apt="yosys"), "-q", "-p", script)
        abc(bench, f"read {first}; permute -S 1; strash; dc2; write {second}")
    default, _ = mapped(bench, plain + shuffled, [])
    fast, _ = mapped(bench, plain + shuffled, ["--effort", "fast"])
    print("\n| design | default | fast | first cover | share of fast | share of the first cover |\n" + "|---" * 6 + "|")
    shares = []
    for file, ours, quick in zip(plain + shuffled, default, fast):
        sizes = [(ours["gates"], ours["levels"]), (quick["gates"], quick["levels"]), (ours["first_gates"], ours["first_levels"])]
        products = [gates * levels for gates, levels in sizes]
        shares.append((products[0] / products[1], products[0] / products[2]))
        cells = [file.stem, *(f"{gates} x {levels}" for gates, levels in sizes), *(f"{share:.2f}" for share in shares[-1])]
        print("| " + " | ".join(cells) + " |")
    print("| geometric mean | | | | " + " | ".join(f"{geometric_mean(column):.2f}" for column in zip(*shares)) + " |")


def run(bench):
    """The work is named FLOW/SIZE/CIRCUIT or designs/NAME, so --only default/ or --only /small/ picks part."""
    KEPT.mkdir(parents=True, exist_ok=True)

    def wanted(flow):
        return [circuit for circuit in baselines(bench) if bench.wants(f"{flow}/{size(circuit)}/{circuit['circuit']}")]

    rows = [row for flow in FLOWS if wanted(flow) for row in table(bench, flow, wanted(flow))]
    if files := [file for file in sorted(DESIGNS.glob("*.v")) if bench.wants(f"designs/{file.stem}")]:
        designs(bench, files)
    print()
    for *row, target in rows:
        bench.times(*row, target=round(target, 2), unit="")
    bench.note("threABC is in no package registry, so its figures are the recorded ones, from another machine")
