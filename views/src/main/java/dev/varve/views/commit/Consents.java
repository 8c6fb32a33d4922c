package dev.varve.views.commit;

import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.Consent;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What the user could vouch for in one dialog, and what she has. */
public final class Consents {
  private final Set<Consent> offered = EnumSet.noneOf(Consent.class);
  private final Set<Consent> given = EnumSet.noneOf(Consent.class);
  private final Runnable changed;

  public Consents(Runnable changed) {
    this.changed = changed;
  }

  public Set<Consent> offered() {
    return Collections.unmodifiableSet(offered);
  }

  public Set<Consent> given() {
    return Set.copyOf(given);
  }

  public void set(Consent consent, boolean gives) {
    if (gives ? given.add(consent) : given.remove(consent)) {
      changed.run();
    }
  }

  /** An offer stays when its refusal is lifted, so that it can be taken back. */
  public void offerFor(List<Check> checks) {
    Check.refusals(checks).stream()
        .map(Check.Refusal::liftedBy)
        .filter(Objects::nonNull)
        .forEach(offered::add);
  }
}
