package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_MAD_U64_U32;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Multiplies wide integers with the instruction that adds a product of two dwords to 64 bits.
 *
 * <p>The products of dwords whose places add up to one column form a chain, which accumulates into
 * that column and the next. What a chain carries out of them is owed to the column after those, and
 * is paid once that column's own chain is done.
 */
final class MultiplyAddChains {
  private final Builder b;
  private final List<VirtualRegister> xs;
  private final List<VirtualRegister> ys;
  private final BitSet zeroXs;
  private final BitSet zeroYs;
  private final int size;

  /** The product so far; null where nothing has been added yet. */
  private final @Nullable VirtualRegister[] columns;

  /** By column, the carries that are still to be added to it. */
  private final List<List<VirtualRegister>> owed = new ArrayList<>();

  /** Between the odd columns that are summed {@linkplain #sumApart apart}. */
  private @Nullable VirtualRegister carryApart;

  private MultiplyAddChains(Builder b, MachineInstruction mi) {
    this.b = b;
    xs = Parts.splitEvenly(b, mi.reg(1), S32);
    ys = Parts.splitEvenly(b, mi.reg(2), S32);
    zeroXs = zeros(xs);
    zeroYs = zeros(ys);
    size = xs.size();
    columns = new VirtualRegister[size];
    for (int i = 0; i < size + 2; i++) {
      owed.add(new ArrayList<>());
    }
  }

  static void multiply(Builder b, MachineInstruction mi) {
    b.merge(mi.reg(0), new MultiplyAddChains(b, mi).product());
  }

  private BitSet zeros(List<VirtualRegister> dwords) {
    BitSet zeros = new BitSet();
    for (int i = 0; i < dwords.size(); i++) {
      zeros.set(i, isZero(dwords.get(i)));
    }
    return zeros;
  }

  private boolean isZero(VirtualRegister dword) {
    return b.bits().known(dword).isZero();
  }

  private List<VirtualRegister> product() {
    sum(0, columns);
    for (int odd = 1; odd < size; odd += 2) {
      boolean hasEven = odd + 1 < size;
      if (hasEven) {
        sum(odd + 1, columns);
      }
      if (b.has(Feature.FULL_RATE_64_OPS)) {
        sumApart(odd);
      } else {
        sum(odd, columns);
      }
      payCarries(odd);
      if (hasEven) {
        payCarries(odd + 1);
      }
    }
    List<VirtualRegister> dwords = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      dwords.add(valueOf(columns, i));
    }
    return dwords;
  }

  private VirtualRegister valueOf(@Nullable VirtualRegister[] sums, int column) {
    VirtualRegister sum = sums[column];
    return sum == null ? b.constant(S32, 0) : sum;
  }

  /**
   * Where register pairs must be aligned, an odd chain starts from zero and is added afterwards.
   */
  private void sumApart(int odd) {
    @Nullable VirtualRegister[] apart = new VirtualRegister[size];
    sum(odd, apart);
    if (size == 2) {
      columns[odd] = b.add(S32, valueOf(columns, odd), valueOf(apart, odd));
      return;
    }
    for (int i = odd; i < Math.min(odd + 2, size); i++) {
      MachineInstruction link =
          Sums.link(b, true, valueOf(columns, i), valueOf(apart, i), carryApart);
      columns[i] = link.reg(0);
      carryApart = link.reg(1);
    }
  }

  /** Adds the products of a column to the sums. */
  private void sum(int column, @Nullable VirtualRegister[] sums) {
    boolean top = column == size - 1;
    int next = top ? sumLowHalves(column, sums) : 0;
    if (next > column) {
      return;
    }
    VirtualRegister low = sums[column];
    VirtualRegister high = top ? null : sums[column + 1];
    VirtualRegister total;
    if (low == null) {
      total = b.constant(S64, 0);
    } else {
      total = high != null ? b.merge(S64, low, high) : b.op(top ? G_ANYEXT : G_ZEXT, S64, low);
    }
    // One product and one dword cannot carry.
    boolean mayCarry = low != null && high != null;
    for (int i = next; i <= column; i++) {
      if (!vanishes(i, column)) {
        MachineInstruction step =
            b.multi(G_AMDGPU_MAD_U64_U32, List.of(S64, S1), xs.get(i), ys.get(column - i), total);
        total = step.reg(0);
        if (mayCarry) {
          owed.get(column + 2).add(step.reg(1));
        }
        mayCarry = true;
      }
    }
    List<VirtualRegister> halves = b.unmerge(S32, total);
    sums[column] = halves.get(0);
    if (!top) {
      sums[column + 1] = halves.get(1);
    }
  }

  /**
   * The top column needs only the low half of each product, and each addition there can pay a carry
   * for free. Before gfx10 a multiply-add is the faster once none is owed.
   *
   * @return the first product that is left
   */
  private int sumLowHalves(int column, @Nullable VirtualRegister[] sums) {
    List<VirtualRegister> carries = owed.get(column);
    int i = 0;
    for (; i <= column && (b.has(Feature.GFX10_INSTS) || !carries.isEmpty()); i++) {
      if (vanishes(i, column)) {
        continue;
      }
      VirtualRegister product = b.mul(S32, xs.get(i), ys.get(column - i));
      VirtualRegister sum = sums[column];
      if (sum == null || isZero(sum)) {
        sums[column] = product;
      } else if (carries.isEmpty()) {
        sums[column] = b.add(S32, sum, product);
      } else {
        sums[column] = Sums.link(b, true, sum, product, carries.remove(carries.size() - 1)).reg(0);
      }
    }
    return i;
  }

  private boolean vanishes(int x, int column) {
    return zeroXs.get(x) || zeroYs.get(column - x);
  }

  /** Counts all carries but one, and adds the count with that one. */
  private void payCarries(int column) {
    List<VirtualRegister> carries = owed.get(column);
    if (carries.isEmpty()) {
      return;
    }
    int last = carries.size() - 1;
    VirtualRegister count = last == 0 ? b.constant(S32, 0) : b.zext(S32, carries.get(0));
    for (int i = 1; i < last; i++) {
      count = Sums.link(b, true, count, b.constant(S32, 0), carries.get(i)).reg(0);
    }
    MachineInstruction link =
        Sums.link(b, true, count, valueOf(columns, column), carries.get(last));
    columns[column] = link.reg(0);
    owed.get(column + 1).add(link.reg(1));
  }
}
