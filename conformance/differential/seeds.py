"""Finds a GPU's instructions by sweeping LLVM's disassembler, so that our tables play no part."""

import hashlib
import itertools
import json
import re
from pathlib import Path
from typing import NamedTuple

from mc import Mc

SHAPES_PER_MNEMONIC = 6
BYTES = 20


class Seed(NamedTuple):
    text: str
    data: bytes

    @property
    def mnemonic(self):
        return self.text.split()[0]


def field(high, low):
    """Every value of a field."""
    return [value << low for value in range(1 << high - low + 1)]


def bit(number):
    return [0, 1 << number]


def at(shift, *values):
    return [value << shift for value in values]


def vgprs(*numbers):
    """The three 9-bit sources of the second word, of which an instruction may use the first few."""
    fields = [256 + number << 32 + 9 * i for i, number in enumerate(numbers)]
    return [sum(fields[:count]) for count in range(len(fields) + 1)]


DPP16 = 0xFF00E402
DPP16_ROW = 0xFF015102
DPP8 = 0xFAC68802
SHORT_SOURCES = [0, 4, 0x102, 0xFA | DPP16 << 32, 0xFA | DPP16_ROW << 32, 0xE9 | DPP8 << 32,
                 *(0xF9 | sdwa << 32 for sdwa in (0x06060602, 0x00060602, 0x06060002, 0))]
LONG_SOURCES = vgprs(32, 64, 96) + [0x140 << 41, 0x120 << 32 | 4 << 41,
                                    0x120 << 32 | 0x140 << 41 | 4 << 50]
LONG_DPP = [source & ~(0x1FF << 32) | code << 32 | control << 64
            for source in LONG_SOURCES[1:] for code, control in ((0xFA, DPP16_ROW), (0xE9, DPP8))]
OP_SEL_HI = [0, 3 << 59, 1 << 14 | 3 << 59]
MATRIX = vgprs(32, 64, 96)[3] << 64

# A format is its name, its generations, its fixed bits, and lists from each of which one value is
# added: first the opcode, then what makes the other fields valid for one opcode or another.
FORMATS = [
    ("SOP2, SOPK", 8, 12, 0x80000000, field(29, 23), [0, 0x040608]),
    ("SOP1", 8, 12, 0xBE800000, field(15, 8), [0, 0x040008, 0x7D, 0x80]),
    ("SOPC, SOPP", 8, 12, 0xBF000000, field(23, 16), [0, 0x0204]),
    ("VOP2", 8, 12, 0x00000000, field(30, 25), SHORT_SOURCES, [0, 4 << 9]),
    ("VOP1", 8, 12, 0x7E000000, field(16, 9), SHORT_SOURCES),
    ("VOPC", 8, 12, 0x7C000000, field(24, 17), SHORT_SOURCES),
    ("VOP3", 8, 9, 0xD0000000, field(25, 16), LONG_SOURCES),
    ("VOP3", 10, 12, 0xD4000000, field(25, 16), LONG_SOURCES, [0, 0x7E]),
    ("VOP3 DPP", 11, 12, 0xD4000000, field(25, 16), LONG_DPP, [0, 0x7E]),
    ("VOP3P", 9, 9, 0xD3800000, field(22, 16), LONG_SOURCES, OP_SEL_HI, bit(15)),
    ("VOP3P", 10, 12, 0xCC000000, field(23, 16), LONG_SOURCES + LONG_DPP, OP_SEL_HI),
    ("scaled MFMA", 9, 9, 0xD3800800_00020501_D3AC0000 | MATRIX, field(86, 80)),
    ("scaled WMMA", 12, 12, 0xCC000000_04020502_CC000000 | MATRIX, at(16, 0x35, 0x3A),
     at(80, 0x33, 0x88), [value << 64 for value in OP_SEL_HI], bit(42)),
    ("VINTRP", 8, 9, 0xD4000000, field(17, 16)),
    ("VINTRP", 10, 10, 0xC8000000, field(17, 16)),
    ("VINTERP", 11, 12, 0xCD000000, field(22, 16), LONG_SOURCES),
    ("LDSDIR", 11, 12, 0xCE000000, field(21, 20)),
    ("VOPD", 11, 12, 0xC8000000, field(25, 17), [0x0102_00000101, 0x0000_0702_00000901]),
    ("VOPD3", 12, 12, 0xCF000000 | 0x09000000_00000106_00000100, field(23, 12)),
    ("SMEM", 8, 9, 0xC0000000, field(25, 18), bit(17), bit(16)),
    ("SMEM", 10, 11, 0xF4000000, field(25, 18), at(57, 0, 0x7C, 0x7D), bit(16)),
    ("SMEM", 12, 12, 0xF4000000, field(20, 13), at(57, 0, 0x7C)),
    ("DS", 8, 12, 0xD8000000, field(25, 16), [0, 0x10]),
    ("FLAT", 8, 11, 0xDC000000, field(25, 13), at(48, 0, 0x7C, 0x7D, 0x7F)),
    ("FLAT", 12, 12, 0xEC000000, field(21, 14), field(25, 24), [0, 0x7C], bit(49), bit(52)),
    ("MUBUF", 8, 11, 0xE0000000, field(25, 18), bit(16), bit(14), [0, 1 << 12, 1 << 54]),
    ("MTBUF", 8, 11, 0xE8000000, field(18, 15), bit(53), bit(12)),
    ("VBUFFER", 12, 12, 0xC4000000, field(21, 14), [0, 0x7C], bit(55), bit(52), bit(62)),
    ("MIMG", 8, 11, 0xF0000000, field(25, 18), field(1, 0), at(8, 1, 3, 15),
     [0, 1 << 12, 0x9000, 0x8080, 6 << 2, 6 << 3]),
    ("VIMAGE, VSAMPLE", 12, 12, 0, [0xD0000000, 0xE4000000], field(21, 14), at(22, 1, 3, 15),
     [0, 1, 6, 0x10], [0, 0x7C << 56, 0x7C7C << 80 | 0x7C << 56]),
    ("EXP", 8, 12, 0, [0xC4000000, 0xF8000000], [0, 0xF, 0x40F, 0x8CF]),
]


def generation(target):
    """gfx90a is 9, gfx1100 is 11, gfx10-3-generic is 10."""
    name = target.partition(",")[0].removeprefix("gfx")
    return int(name.partition("-")[0] if "-" in name else name[:-2])


def sweep(llvm, target):
    words = [sum(parts) | fixed
             for _, first, last, fixed, *fields in FORMATS if first <= generation(target) <= last
             for parts in itertools.product(*fields)]
    candidates = [word.to_bytes(BYTES, "little") for word in words]
    shapes = {}
    for data, outcome in zip(candidates, Mc(llvm, target).disassemble(candidates)):
        if outcome.text and "/*" not in outcome.text:
            size = outcome.encoding.count(",") + 1
            # Both halves of a dual instruction name it.
            key = tuple(half.split()[0] for half in outcome.text.split("::"))
            shape = re.sub(r"\b[vs]\d+|\b\d+", lambda match: match[0][0], outcome.text)
            shapes.setdefault(key, {}).setdefault(shape, Seed(outcome.text, data[:size]))
    return [seed for found in shapes.values() for seed in spread(list(found.values()))]


def spread(seeds):
    step = -(-len(seeds) // SHAPES_PER_MNEMONIC)
    return seeds[::step]


def load(llvm, target, cache):
    """The seeds of a target. A sweep takes seconds, so it is kept until this file or LLVM changes."""
    tool = Path(llvm, "llvm-mc").resolve()
    stamp = Path(__file__).read_bytes() + f"{tool} {tool.stat().st_mtime}".encode()
    file = Path(cache, f"{target}-{hashlib.sha256(stamp).hexdigest()[:12]}.json")
    if not file.exists():
        rows = [(seed.text, seed.data.hex()) for seed in sweep(llvm, target)]
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_suffix(".partial")
        partial.write_text(json.dumps(rows))
        partial.replace(file)
    return [Seed(text, bytes.fromhex(data)) for text, data in json.loads(file.read_text())]
