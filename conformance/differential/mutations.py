"""Turns a valid instruction, as text or as bytes, into a random neighbour that may not be valid."""

import re

import operands

REGISTER = re.compile(r"\b([vsa])(?:\d+|\[(\d+):(\d+)\])(\.[lh])?")
SUFFIX = re.compile(r"(_e32|_e64_dpp|_e64|_dpp|_sdwa)?$")
SUFFIXES = ["", "", "", "_e32", "_e64", "_dpp", "_sdwa", "_e64_dpp"]

# The kinds of modifier that suit a mnemonic; the first pattern that matches counts.
MODIFIERS = [
    ("ds_swizzle", ["swizzle"]),
    ("tbuffer", ["format", "memory"]),
    ("image|tensor", ["image", "image", "memory"]),
    ("exp", ["export"]),
    ("v_(s?mfma|s?wmma)", ["matrix"]),
    (".*_dpp", ["dpp", "dpp", "alu"]),
    (".*_sdwa", ["sdwa"]),
    ("v_|lds_|ds_(param|direct)", ["alu"] * 6 + ["dpp", "sdwa"]),
    ("", ["memory"]),
]
# Symbolic operands as they print, the kind of template that replaces them, and what joins several.
SYMBOLIC = [
    (r"(?<=^s_waitcnt ).*", "waitcnt", [" ", " & ", ", "]),
    (r"depctr_\w+\(.*", "depctr", [" ", " & ", ", "]),
    (r"(?<=^s_delay_alu ).*", "delay", [" | "]),
    (r"hwreg\(.*?\)", "hwreg", []),
    (r"sendmsg\(.*?\)", "sendmsg", []),
    (r"gpr_idx\(.*?\)", "gpr_idx", []),
    (r"(?<=^exp )\w+|(?<=^export )\w+", "target", []),
    (r"attr\d+\.\w", "attribute", []),
]


def is_symbolic(text):
    return "swizzle" in text or any(re.search(pattern, text) for pattern, _, _ in SYMBOLIC)


class Instruction:
    """Printed text cut into its mnemonic, its operands and its modifiers."""

    def __init__(self, text):
        self.mnemonic, _, rest = text.partition(" ")
        self.operands, self.modifiers = [], []
        for match in re.finditer(r"((?:\([^)]*\)|\[[^]]*\]|[^ ,])+)(,?)", rest):
            is_operand = match[2] or not self.modifiers and rest[:match.start()][-2:] in ("", ", ")
            (self.operands if is_operand else self.modifiers).append(match[1])

    def __str__(self):
        return " ".join(filter(None, [self.mnemonic, ", ".join(self.operands), *self.modifiers]))


def other_operand(random, old):
    match = REGISTER.search(old)
    file, half = (match[1], match[4] or "") if match else ("s", "")
    width = int(match[3]) - int(match[2]) + 1 if match and match[2] else 1 + (old in ("vcc", "exec"))
    roll = random.random()
    if roll < 0.25 and match:
        return operands.register(random, file, width) + (half and random.choice([".l", ".h"]))
    if roll < 0.40:
        return operands.register(random, random.choice("vssa"), width)
    if roll < 0.45:
        return operands.register(random, file, max(1, width + random.choice([-1, 1, 2])))
    if roll < 0.48:
        return operands.register(random, "v", 1) + random.choice([".l", ".h"])
    if roll < 0.63:
        return operands.special(random, width)
    if roll < 0.88:
        return operands.constant(random)
    return operands.with_source_modifier(random, random.choice([old, other_operand(random, old)]))


def replace_operand(random, instruction):
    if instruction.operands:
        index = random.randrange(len(instruction.operands))
        instruction.operands[index] = other_operand(random, instruction.operands[index])


def add_modifier(random, instruction):
    kinds = next(kinds for pattern, kinds in MODIFIERS if re.match(pattern, instruction.mnemonic))
    new = operands.expand(random, random.choice(kinds))
    names = [modifier.partition(":")[0] for modifier in instruction.modifiers]
    if new.partition(":")[0] in names and random.random() < 0.9:
        instruction.modifiers[names.index(new.partition(":")[0])] = new
    else:
        instruction.modifiers.insert(random.choice([0, len(names), random.randint(0, len(names))]), new)


def drop_part(random, instruction):
    parts = instruction.modifiers or instruction.operands
    if parts:
        parts.pop(random.randrange(len(parts)))


def add_operand(random, instruction):
    instruction.operands.append(other_operand(random, "v0"))


def change_suffix(random, instruction):
    suffix = random.choice(SUFFIXES) if instruction.mnemonic.startswith("v_") else ""
    instruction.mnemonic = SUFFIX.sub(suffix, instruction.mnemonic, count=1)


CHANGES = [replace_operand] * 10 + [add_modifier] * 5 + [change_suffix] * 3 + [drop_part, add_operand]


def mutate_text(random, text):
    if "::" in text:
        halves = text.split(" :: ")
        index = random.randrange(len(halves))
        halves[index] = mutate_text(random, halves[index])
        return " :: ".join(halves)
    for pattern, kind, joiners in SYMBOLIC:
        if re.search(pattern, text) and random.random() < 0.8:
            parts = [operands.expand(random, kind) for _ in range(random.randint(1, 3) if joiners else 1)]
            return misspell(random, re.sub(pattern, random.choice(joiners or [""]).join(parts), text), 0.15)
    instruction = Instruction(text)
    for _ in range(random.choice([1, 1, 1, 2, 2, 3])):
        random.choice(CHANGES)(random, instruction)
    return misspell(random, str(instruction), 0.02)


def misspell(random, text, probability):
    """Now and then drops one token of the operands. Quotes stay: a string could span cases."""
    tokens = list(re.finditer(r'\w+|[^\w\s"]', text))[1:]
    if not tokens or random.random() >= probability:
        return text
    token = random.choice(tokens)
    return text[:token.start()] + text[token.end():]


def mutate_bytes(random, data):
    """Flips bits or replaces bytes, and adds two words in case the result has a literal."""
    changed = bytearray(data)
    for _ in range(random.choice([1, 1, 2, 3, 5])):
        index = random.randrange(len(changed))
        if random.random() < 0.7:
            changed[index] ^= 1 << random.randrange(8)
        else:
            changed[index] = random.choice([random.randrange(256), 0xFF, random.randrange(0x66, 0x82)])
    literal = random.choice([random.getrandbits(32), random.getrandbits(16), 1, 0x3F800000, 0x3C00])
    return bytes(changed) + literal.to_bytes(4, "little") + random.choice([bytes(4), b"\x01\0\x80\xbf"])


def flip_each_bit(data):
    """Each change of one bit, with two more words in case the result has a literal."""
    value = int.from_bytes(data, "little")
    return [(value ^ 1 << bit).to_bytes(len(data), "little") + bytes(range(1, 9))
            for bit in range(8 * len(data))]
