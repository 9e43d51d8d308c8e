package dev.wavesmith.fix;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Some repairs cannot be made without breaking the program. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1L;

  /**
   * The repairs at fault, each with the reason. If they are not known, the message is the reason.
   */
  final transient Map<Repair, String> reasons = new HashMap<>();

  /** For a fault of which it is not known which repair causes it. */
  Refusal(String reason) {
    super(reason, null, false, false);
  }

  Refusal(String reason, List<Repair> repairs) {
    this(reason);
    repairs.forEach(repair -> reasons.put(repair, reason));
  }

  Refusal(Map<Repair, String> reasons) {
    this(reasons.values().iterator().next());
    this.reasons.putAll(reasons);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
