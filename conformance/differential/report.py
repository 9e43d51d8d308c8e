"""Sorts the differences between two tools into kinds, and prints the commonest first."""

import re
from collections import Counter, defaultdict
from pathlib import Path


def read_explanations():
    """The rows of explained.tsv: patterns for the kind and for the whole difference, and the reason."""
    lines = Path(__file__).with_name("explained.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if line and not line.startswith("#")]
    return [(re.compile(kind), re.compile(text), reason) for kind, text, reason in rows]


def general(headline):
    """A headline without the names and numbers that change from case to case."""
    headline = re.sub(r"did you mean.*", "did you mean...", headline)
    return re.sub(r"^\S+(?= register not available)|(?<=name )\S+$", "X", headline)


def kind_of(expected, actual):
    if actual.crashed:
        return "we crash or hang"
    if expected.errors and actual.errors:
        (column, headline), (our_column, our_headline) = expected.errors[0], actual.errors[0]
        if headline != our_headline:
            return f"'{general(our_headline)}' in place of '{general(headline)}'"
        return f"column of '{general(headline)}'" if column != our_column else "further errors"
    if expected.errors:
        return f"we accept what LLVM rejects with '{general(expected.errors[0][1])}'"
    if actual.errors:
        return f"we reject with '{general(actual.errors[0][1])}'"
    if not expected.text or not actual.text:
        return "we do not decode" if expected.text else "we decode what LLVM does not"
    if expected.text.split()[0] != actual.text.split()[0]:
        return "mnemonic"
    return "printed operands" if expected.text != actual.text else "encoding"


class Report:
    def __init__(self):
        self.totals = Counter()
        self.differences = defaultdict(list)
        self.explanations = read_explanations()
        self.explained = Counter()

    def reason_for(self, kind, *difference):
        text = " | ".join(map(str, difference))
        return next((reason for kinds, texts, reason in self.explanations if kinds.search(kind) and texts.search(text)), None)

    def add(self, target, direction, cases, expected, actual):
        """Compares outcomes, and returns a line that sums them up."""
        counts = Counter()
        for case, theirs, ours in zip(cases, expected, actual, strict=True):
            if ours is None:
                counts["not run after our crashes"] += 1
            elif theirs.crashed and not ours.crashed:
                counts["crash LLVM"] += 1
            elif theirs == ours and not ours.crashed:
                counts["agree on an instruction" if theirs.text else "agree on a refusal"] += 1
            else:
                kind = f"{direction}: {kind_of(theirs, ours)}"
                if reason := self.reason_for(kind, target, case, theirs, ours):
                    counts["differ for a known reason"] += 1
                    self.explained[reason] += 1
                else:
                    counts["differ"] += 1
                    self.differences[kind].append((target, case, theirs, ours))
        self.totals += counts
        return f"{target} {direction}: {summary(counts)}"

    def print(self, kinds, examples):
        ordered = sorted(self.differences.items(), key=lambda item: -len(item[1]))
        for kind, found in ordered[:kinds]:
            mnemonics = Counter(mnemonic_of(*difference[1:]) for difference in found)
            names = " ".join(name for name, _ in mnemonics.most_common(6))
            print(f"\n{len(found)} x {kind}\n  in {len(mnemonics)} mnemonics: {names}")
            # The shortest case of each of the commonest mnemonics.
            for name, _ in mnemonics.most_common(examples):
                own = [difference for difference in found if mnemonic_of(*difference[1:]) == name]
                target, case, theirs, ours = min(own, key=lambda difference: len(difference[1]))
                print(f"  {target}: {case}\n    LLVM: {theirs}\n    ours: {ours}")
        if len(ordered) > kinds:
            print(f"\n... and {len(ordered) - kinds} more kinds")
        for reason, count in self.explained.most_common():
            print(f"\n{count} x explained: {reason}", end="")
        print(f"\ntotal: {summary(self.totals)}")

    def write(self, file):
        for kind, found in self.differences.items():
            for difference in found:
                print(kind, *difference, sep="\t", file=file)


def mnemonic_of(case, theirs, ours):
    return (theirs.text or ours.text or case).split()[0].partition(",")[0]


def summary(counts):
    parts = [f"{count} {what}" for what, count in sorted(counts.items()) if what != "differ"]
    return ", ".join([f"{counts['differ']} of {counts.total()} differ", *parts])
