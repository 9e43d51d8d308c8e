"""Random operands and modifiers: mostly well formed, often at the edge of a range, some wrong."""

import re

SPECIAL_32 = """vcc_lo vcc_hi exec_lo exec_hi m0 null ttmp0 ttmp11 ttmp15 flat_scratch_lo
    flat_scratch_hi xnack_mask_lo tba_lo tma_hi src_scc src_vccz src_execz scc lds_direct
    src_lds_direct src_shared_base src_private_limit src_pops_exiting_wave_id
    src_flat_scratch_base_lo off""".split()
SPECIAL_64 = """vcc exec null flat_scratch xnack_mask tba tma ttmp[2:3] ttmp[14:15] [s2,s3]
    [exec_lo,exec_hi] src_shared_base src_scc src_flat_scratch_base_lo off""".split()
FLOATS = """0.0 -0.0 0.5 -0.5 1.0 -1.0 2.0 4.0 -4.0 0.15915494 0.15915494309189532 1.5 -3.25 0.1
    65504.0 65536.0 1e-8 1e10 1e-40 1e39 0x3f800000 0x3c00 0x3f80 0x3118 0x3e22f983 0x3c003c00
    0x3ff0000000000000 0x3fc45f306dc9c882 0xffff 0xfff0 0xffffffff 0xfffffff0""".split()

# Templates. {a|b} is a choice, N a number near a power of two, and #k a number below k (now and
# then k itself).
TEMPLATES = {
    "alu": """clamp {mul:2|mul:4|div:2|mul:1|mul:3} op_sel:[#2,#2{|,#2|,#2,#2}] high
        op_sel_hi:[#2,#2{|,#2}] neg_lo:[#2,#2{|,#2}] neg_hi:[#2,#2{|,#2}] byte_sel:#4 bitop3:#256
        scale_sel:#16 wait_exp:#8 wait_vdst:#16 wait_va_vdst:#16 wait_vm_vsrc:#2""",
    "matrix": """cbsz:#8 abid:#16 blgp:#8 neg:[#2,#2,#2] index_key:#4 matrix_{a|b}_reuse clamp
        matrix_{a|b}_fmt:{#5|MATRIX_FMT_{FP8|BF8|FP6|BF6|FP4}} neg_{lo|hi}:[#2,#2,#2]
        matrix_{a|b}_scale:{#2|MATRIX_SCALE_ROW#2} op_sel{|_hi}:[#2,#2,#2]
        matrix_{a|b}_scale_fmt:{#3|MATRIX_SCALE_FMT_{E8|E5M3|E4M3}}""",
    "dpp": """quad_perm:[#4,#4,#4,#4] row_{shl|shr|ror|share|xmask|newbcast}:#16 row_mask:#16
        wave_{shl|shr|rol|ror}:#2 row_{|half_}mirror row_bcast:{15|31|16} bank_mask:#16 fi:#2
        bound_ctrl:#2 dpp8:[#8,#8,#8,#8,#8,#8,#8,#8]""",
    "sdwa": """{dst|src0|src1}_sel:{BYTE_#4|WORD_#2|DWORD|#7} clamp mul:2
        dst_unused:{UNUSED_{PAD|SEXT|PRESERVE}|#3}""",
    "memory": """offset:N offset:#4096 offset{0|1}:#256 {|no}{glc|slc|dlc|scc} {|no}{sc0|sc1|nt} gds
        lds tfe offen idxen addr64 {|no}nv scale_offset scope:{SCOPE_{CU|SE|DEV|SYS}|#4}
        th:TH_{LOAD|STORE}_{RT|NT|HT|LU|WB|BYPASS|NT_RT|RT_NT|NT_HT|NT_WB}
        th:TH_ATOMIC_{RT|RETURN|RT_RETURN|NT|NT_RETURN|CASCADE_RT|CASCADE_NT}""",
    "format": """format:#128 dfmt:#16 nfmt:#8 format:[BUF_DATA_FORMAT_LAYOUT{|,BUF_NUM_FORMAT_NUMERIC}]
        format:[BUF_NUM_FORMAT_NUMERIC{|,BUF_DATA_FORMAT_LAYOUT}] format:[BUF_FMT_LAYOUT_NUMERIC]""",
    "image": """dmask:#16 unorm da r128 a16 d16 tfe lwe glc slc dlc
        dim:{|SQ_RSRC_IMG_}{1D|2D|3D|CUBE|1D_ARRAY|2D_ARRAY|2D_MSAA|2D_MSAA_ARRAY}""",
    "export": "done compr vm row_en",
    "swizzle": """offset:#65536 offset:swizzle(QUAD_PERM,#4,#4,#4,#4) offset:swizzle(FFT,#32)
        offset:swizzle(BITMASK_PERM,"{0|1|p|i}{0|1|p|i}{0|p}{1|i}{0|1|p|i|x|}")
        offset:swizzle({SWAP|REVERSE},{1|2|3|4|8|16|32}) offset:swizzle(ROTATE,#2,#32)
        offset:swizzle(BROADCAST,{1|2|4|6|8|16|32},#4)""",
    "waitcnt": "{vmcnt|lgkmcnt}{|_sat}({#16|#64}) expcnt{|_sat}(#8)",
    "depctr": """depctr_{hold_cnt|sa_sdst|va_ssrc|va_vcc}(#2) depctr_va_vdst(#16)
        depctr_{va_sdst|vm_vsrc}(#8)""",
    "delay": """instid#2({NO_DEP|VALU_DEP_#5|TRANS32_DEP_#4|FMA_ACCUM_CYCLE_1|SALU_CYCLE_#4})
        instskip({SAME|NEXT|SKIP_#5})""",
    "hwreg": """hwreg({#64|HW_REG_HARDWARE}{|,#32,#33}) hwreg(HW_REG_WAVE_HARDWARE) #65536
        <id:#64{|,offset:#32}{|,size:#33}>""",
    "sendmsg": """sendmsg({#16|#256|MSG_MESSAGE}) sendmsg({#16|MSG_MESSAGE},{#8|OPERATION}{|,#4}) #1024
        sendmsg(MSG_{GS|GS_DONE|SYSMSG},OPERATION{|,#4})""",
    "gpr_idx": "gpr_idx({|SRC#3|DST|SRC#3,DST|SRC#3,SRC#3}) #16",
    "target": "mrt#8 mrtz null pos#5 prim param#32 dual_src_blend#2",
    "attribute": "attr{#33|#64}.{x|y|z|w}",
}
WORDS = {
    "LAYOUT": """8 16 8_8 32 16_16 10_11_11 11_11_10 10_10_10_2 2_10_10_10 8_8_8_8 32_32
        16_16_16_16 32_32_32 32_32_32_32 INVALID RESERVED_15""",
    "NUMERIC": "UNORM SNORM USCALED SSCALED UINT SINT FLOAT SNORM_OGL RESERVED_6",
    "HARDWARE": """MODE STATUS TRAPSTS HW_ID HW_ID1 HW_ID2 GPR_ALLOC LDS_ALLOC IB_STS IB_STS2
        SH_MEM_BASES TBA_LO TMA_HI FLAT_SCR_LO XNACK_MASK XCC_ID POPS_PACKER SHADER_CYCLES
        SHADER_CYCLES_HI STATE_PRIV TRAP_CTRL SCHED_MODE PERF_SNAPSHOT_DATA SCRATCH_BASE_LO""",
    "MESSAGE": """INTERRUPT GS GS_DONE SYSMSG SAVEWAVE HS_TESSFACTOR DEALLOC_VGPRS HALT_WAVES
        STALL_WAVE_GEN ORDERED_PS_DONE EARLY_PRIM_DEALLOC GS_ALLOC_REQ GET_DOORBELL GET_DDID
        RTN_GET_DOORBELL RTN_GET_REALTIME RTN_GET_TBA_TO_PC RTN_GET_SE_AID_ID""",
    "OPERATION": """GS_OP_NOP GS_OP_CUT GS_OP_EMIT GS_OP_EMIT_CUT SYSMSG_OP_REG_RD
        SYSMSG_OP_ECC_ERR_INTERRUPT SYSMSG_OP_HOST_TRAP_ACK SYSMSG_OP_TTRACE_PC""",
}


def expand(random, kind):
    """One random instance of a kind of template. Angle brackets in a template stand for braces."""
    text = random.choice(TEMPLATES[kind].split())
    while "{" in text:
        text = re.sub(r"\{([^{}]*)\}", lambda match: random.choice(match[1].split("|")), text)
    text = re.sub("|".join(WORDS), lambda match: random.choice(WORDS[match[0]].split()), text)
    text = re.sub(r"#(\d+)", lambda match: str(below(random, int(match[1]))), text)
    text = re.sub(r"\bN\b", lambda _: integer(random), text)
    return text.replace("<", "{").replace(">", "}")


def below(random, limit):
    return limit if random.random() < 0.03 else random.randrange(limit)


def integer(random):
    if random.random() < 0.4:
        return str(random.choice([0, 1, -1, 64, 65, -16, -17, random.randrange(256)]))
    power = random.choice([7, 8, 11, 12, 13, 15, 16, 19, 20, 21, 23, 24, 31, 32, 40, 63])
    value = random.choice([1, 1, -1]) * ((1 << power) + random.choice([-1, 0, 1]))
    return random.choice([str, hex])(value)


def constant(random):
    text = random.choice(FLOATS) if random.random() < 0.45 else integer(random)
    return random.choice([text] * 16 + [f"lit({text})", f"lit64({text})", "undefined", "2*3+1"])


def register(random, file, width):
    size = 106 if file == "s" else 256
    index = random.choice([random.randrange(size - width + 1)] * 4 + [0, size - width, size - 4])
    if random.random() < 0.9:
        index -= index % (4 if file == "s" and width > 2 else min(width, 2))
    return f"{file}{index}" if width == 1 else f"{file}[{index}:{index + width - 1}]"


def special(random, width):
    if width > 2:
        return random.choice(["null", f"ttmp[4:{3 + width}]"])
    return random.choice(SPECIAL_32 if width == 1 else SPECIAL_64)


def with_source_modifier(random, text):
    shapes = ["-%s", "|%s|", "-|%s|", "abs(%s)", "neg(%s)", "-abs(%s)", "sext(%s)"]
    return random.choice(shapes) % text
