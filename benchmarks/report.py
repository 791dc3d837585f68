"""The results as Markdown tables, printed row by row."""

import math
from statistics import median

RATIOS = ("work", "measure", "Limen", "peer", "its figure", "ratio", "spread", "target")


def figure(value):
    """Three significant digits, with no exponent."""
    if not 0 < value < math.inf:
        return str(value)
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}"


def rate(value, unit):
    scale, prefix = next((pair for pair in ((1e9, "G "), (1e6, "M "), (1e3, "k ")) if value >= pair[0]), (1, ""))
    return f"{figure(value / scale)} {prefix}{unit}/s"


class Report:
    def __init__(self):
        self.met = 0
        self.missed = []
        self.in_table = False
        self.notes = []

    def row(self, work, measure, peer, ours, theirs, show, target):
        """`ours` and `theirs` are costs, so the ratio is theirs over ours. Its spread pairs the extremes of both."""
        ratio = median(theirs) / median(ours)
        spread = f"{figure(min(theirs) / max(ours))} to {figure(max(theirs) / min(ours))}"
        verdict = ""
        if target is not None:
            miss = f"{work}, {measure}: {figure(ratio)} times {peer}, not {target:g}"
            verdict = f"{target:g}: {self.judge(ratio >= target, miss)}"
        self.cells(RATIOS, work, measure, show(median(ours)), peer, show(median(theirs)), figure(ratio), spread, verdict)
        return ratio

    def bound(self, work, measure, costs, most, show):
        verdict = self.judge(median(costs) < most, f"{work}, {measure}: {show(median(costs))}, not under {show(most)}")
        spread = f"{figure(min(costs))} to {figure(max(costs))}"
        self.cells(RATIOS, work, measure, show(median(costs)), "", "", "", spread, f"under {show(most)}: {verdict}")

    def judge(self, is_met, miss):
        self.met += is_met
        self.missed += [] if is_met else [miss]
        return "met" if is_met else "MISSED"

    def cells(self, header, *cells):
        if not self.in_table:
            print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
            self.in_table = True
        print("| " + " | ".join(cells) + " |", flush=True)

    def end_table(self):
        if self.notes:
            print("\n" + "\n".join(f"- {note}" for note in self.notes))
        self.in_table = False
        self.notes = []
