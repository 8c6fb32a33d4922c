package dev.varve.views.commit;

import dev.varve.model.VarveException;
import dev.varve.model.api.write.Check;
import java.util.List;

/** One thing that a dialog tells the user, with what kind of news it is. */
public record CheckLine(CheckLine.Kind kind, String text) implements PreviewPart {
  public enum Kind {
    PASSED,
    WARNED,
    REFUSED,
    NOTED,
    HIDDEN,
    TAGGED
  }

  public static CheckLine of(Check check) {
    if (check instanceof Check.Refusal refusal) {
      return new CheckLine(Kind.REFUSED, refusal.text() + " " + refusal.remedy());
    }
    return new CheckLine(check instanceof Check.Warning ? Kind.WARNED : Kind.PASSED, check.text());
  }

  public static CheckLine of(VarveException failure) {
    return new CheckLine(Kind.REFUSED, failure.inOneLine());
  }

  static List<CheckLine> of(List<Check> checks, Class<? extends Check> kind) {
    return checks.stream().filter(kind::isInstance).map(CheckLine::of).toList();
  }
}
