"""Every strategy, analyzer, scheduler, unit type and kind of picture at three sizes, through the Java API, the shell and the command line."""

import json
import re
import sys
from pathlib import Path

from bench import Failed
from report import figure

sys.path.append(str(Path(__file__).with_suffix("")))

import inputs  # noqa: E402
from cases import CASES  # noqa: E402

HEADER = ("command", "N", "Java API, s", "allocated MB", "shell, s", "command line, s", "peak MB", "growth over the job's")
MOST_GROWTH = 2.5
# Below these, a growth is noise.
LEAST_SECONDS, LEAST_MEGABYTES = 0.02, 5


def prepare(bench, command, size):
    """Makes the files that a command reads, and returns its words."""
    *earlier, last = (part.split() for part in re.sub(r"\bN\b", str(size), command).split("; "))
    for word in (word for words in (*earlier, last) for word in words):
        if re.fullmatch(r"[a-z-]+-\d+\.\w+", word) and not (bench.scratch / word).exists():
            inputs.write(bench.scratch / word)
    for words in earlier:
        bench.limen(*words)
    return [*last, "--threads", "1", "--seed", "1"]


def check_coverage(bench):
    listed = json.loads(bench.limen("list", "--json").out)
    commands = " ".join(case[0] for case in CASES)
    for kind, form in (("strategies", "synth {} "), ("analyzers", "analyze {} "), ("units", "run {}-ring")):
        absent = [each["id"] for each in listed[kind] if form.format(each["id"]) not in commands]
        if absent:
            raise Failed(f"scaling/cases.py has no case for the {kind} {', '.join(absent)}")


def growth(costs, least, job):
    return costs[-1] / max(costs[-2], least) / job


def run(bench):
    check_coverage(bench)
    (bench.scratch / "made").mkdir()
    cases = [(command, sizes, *(job or [10])) for command, sizes, *job in CASES if bench.wants(command)]
    calls = [[prepare(bench, command, size) for size in sizes] for command, sizes, _ in cases]
    # The smallest size goes first once more, to load the classes.
    lines = [" ".join(words) for sized in calls for words in (sized[0], *sized)]
    (bench.scratch / "calls.txt").write_text("".join(f"{line}\n" for line in lines))
    api = iter(bench.java("org.limen.benchmarks.Calls", "calls.txt").out.splitlines())
    shell = iter(bench.script(*(words for sized in calls for words in (sized[0], *sized)), any_status=True))
    for (command, sizes, job), sized in zip(cases, calls):
        next(api), next(shell)
        seconds, megabytes = zip(*(map(float, next(api).split()) for _ in sizes))
        whole = [bench.limen(*words, statuses=(0, 1, 3)) for words in (sized[0], sized[-1])]
        verdict = ""
        if job and len(sizes) > 1:
            worst = max(growth(seconds, LEAST_SECONDS, job), growth(megabytes, LEAST_MEGABYTES, job))
            miss = f"{command}: grows {figure(worst)} times faster than its job"
            verdict = f"{worst:.1f}: {bench.report.judge(worst <= MOST_GROWTH, miss)}"
        verdict += {1: "; the answer is no", 3: "; undecided"}.get(whole[-1].status, "")
        columns = (seconds, megabytes, [next(shell) for _ in sizes], [t.seconds for t in whole], [t.megabytes for t in whole])
        name = command.rpartition("; ")[2][:100]
        bench.report.cells(HEADER, name, " / ".join(map(str, sizes)), *(" / ".join(map(figure, each)) for each in columns), verdict)
    bench.note("One run each, on one thread. The Java API's time is that thread's CPU time, and leaves out printing the result.")
    bench.note(f"Growth is the last step's, in time or allocation, whichever is worse; above {MOST_GROWTH} is a miss.")
