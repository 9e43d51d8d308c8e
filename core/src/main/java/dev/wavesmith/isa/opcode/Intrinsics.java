package dev.wavesmith.isa.opcode;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which of the four generic opcodes calls each {@code llvm.amdgcn} intrinsic. */
public final class Intrinsics {
  private static final String PREFIX = "llvm.amdgcn.";

  /**
   * By the leading words of a name. The longest match counts, and with none an intrinsic is pure.
   */
  private static final Map<String, Opcode> FAMILIES = new HashMap<>();

  static {
    add(
        Op.G_INTRINSIC_W_SIDE_EFFECTS,
        "buffer.wbinvl1 cluster.load.async.to.lds ds.add.gs.reg.rtn ds.bvh.stack"
            + " ds.ordered ds.sub.gs.reg.rtn else end.cf exp flat global"
            + " global.load.async.to.lds global.load.lds if image image.sample.c.cd"
            + " image.sample.c.d image.sample.c.l image.sample.c.lz image.sample.cd"
            + " image.sample.d image.sample.l image.sample.lz kill lds.direct.load live.mask"
            + " load.to.lds loop pops.exiting.wave.id raw s struct wqm.demote");
    add(
        Op.G_INTRINSIC_CONVERGENT,
        "ballot cvt.scale ds.bpermute ds.permute ds.swizzle fcmp icmp image.getlod"
            + " inverse.ballot mfma mov permlane permlane16 permlane32.swap permlane64"
            + " permlanex16 readfirstlane readlane s.bitreplicate s.quadmask s.wqm set.inactive"
            + " smfmac strict swmmac update.dpp wave.reduce wave.shuffle wmma wqm.vote writelane"
            + " wwm");
    add(
        Op.G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS,
        "call.whole.wave cluster.load cooperative.atomic cs.chain ds endpgm"
            + " flat.load.monitor global.load iglp.opt image.sample init s.barrier"
            + " s.cluster.barrier s.get.barrier.state s.get.named.barrier.state s.wakeup.barrier"
            + " sched tensor unreachable wave.barrier");
    add(Op.G_INTRINSIC, "if.break image.getresinfo s.buffer.load s.getpc");
  }

  private Intrinsics() {}

  private static void add(int opcode, String families) {
    for (String family : families.split(" ", -1)) {
      FAMILIES.put(PREFIX + family, Opcode.of(opcode));
    }
  }

  /** The opcode for an intrinsic named without type suffixes; null if it is not AMDGPU's. */
  public static @Nullable Opcode opcodeOf(String name) {
    if (!name.startsWith(PREFIX)) {
      return null;
    }
    for (int end = name.length(); end >= PREFIX.length(); end = name.lastIndexOf('.', end - 1)) {
      Opcode opcode = FAMILIES.get(name.substring(0, end));
      if (opcode != null) {
        return opcode;
      }
    }
    return Opcode.of(Op.G_INTRINSIC);
  }
}
