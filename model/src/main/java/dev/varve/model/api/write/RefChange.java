package dev.varve.model.api.write;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Progress;
import dev.varve.model.Words;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Creating or deleting a branch or a tag.
 *
 * @param ref for a new one, with the snapshot that it is to name
 */
public record RefChange(Ref ref, boolean deletes) {
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}_](?:[\\p{L}\\p{N}_.-]{0,118}[\\p{L}\\p{N}_])?");

  /** "create tag q1 at 42". */
  public String action() {
    return (deletes ? "delete " : "create ")
        + (ref.isBranch() ? "branch " : "tag ")
        + ref.name()
        + (ref.snapshot() == null ? "" : " at " + ref.snapshot());
  }

  /** What holds in every format. */
  public List<Check> checks(ReadableTable table) {
    History history = table.history();
    List<Check> checks = new ArrayList<>();
    (deletes ? refusalToDelete(history) : refusalToCreate(table)).ifPresent(checks::add);
    checks.addAll(Check.ofTable(table.info()));
    return checks;
  }

  private Optional<Check> refusalToDelete(History history) {
    if (ref.kind() == Ref.Kind.GUARD) {
      return refusal(
          "This guard tag keeps expiry from deleting files that a rollback or a branch needs.",
          "Release it from the status bar once it is no longer needed.");
    }
    if (ref.isBranch() && ref.name().equals(Ref.MAIN)) {
      return refusal("main cannot be deleted.", "Choose another branch.");
    }
    return history.refs().contains(ref)
        ? Optional.empty()
        : refusal(ref.name() + " has moved or is gone.", "Look at the timeline again.");
  }

  private Optional<Check> refusalToCreate(ReadableTable table) {
    String name = ref.name();
    if (!NAME.matcher(name).matches()
        || Words.pastedNumber(name).isPresent()
        || name.startsWith("varve-guard")) {
      return refusal(
          "\"" + name + "\" cannot be the name of a branch or a tag.",
          "Use up to 120 letters, digits, dashes, dots and underscores, and not digits alone.");
    }
    if (name.equalsIgnoreCase(Ref.MAIN)
        || table.history().refs().stream().anyMatch(other -> other.name().equalsIgnoreCase(name))) {
      return refusal("The name " + name + " is taken.", "Choose another.");
    }
    return Optional.of(
        FileChecks.present(
            table.resolve(Selector.of(requireNonNull(ref.snapshot()))), new Progress()));
  }

  private static Optional<Check> refusal(String text, String remedy) {
    return Optional.of(new Check.Refusal(text, remedy));
  }
}
