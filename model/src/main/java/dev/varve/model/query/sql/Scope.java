package dev.varve.model.query.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Selectors;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.Version;
import dev.varve.model.query.syntax.SqlException;
import dev.varve.model.query.syntax.Token;
import dev.varve.model.types.Sql;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of one statement. Each is looked at once, so all that names it sees one state. */
final class Scope {
  /** A table's state that the statement reads. */
  record Source(String name, Table table, Selector selector, Version version) {}

  private final Map<String, Table> open;
  private final SqlSettings settings;
  private final ZoneId zone;
  private final Map<String, Table> seen = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();

  Scope(Map<String, Table> open, SqlSettings settings, ZoneId zone) {
    this.open = open;
    this.settings = settings;
    this.zone = zone;
  }

  /** The same tables afresh, with this state of one of them. */
  Scope with(Table table) {
    Scope scope = new Scope(open, settings, zone);
    scope.seen.put(table.info().address(), table);
    return scope;
  }

  SqlSettings settings() {
    return settings;
  }

  ZoneId zone() {
    return zone;
  }

  /** What was read, where that is not simply the latest state of main. */
  List<String> notes() {
    return List.copyOf(notes);
  }

  /** By its whole name, or by its last part if no other table shares that. */
  Table table(Token name) {
    String wanted = name.value();
    List<String> found =
        Stream.<Predicate<String>>of(
                wanted::equals,
                wanted::equalsIgnoreCase,
                known -> known.substring(known.indexOf('.') + 1).equalsIgnoreCase(wanted))
            .map(matches -> open.keySet().stream().filter(matches).toList())
            .filter(names -> !names.isEmpty())
            .findFirst()
            .orElse(List.of());
    if (found.size() > 1) {
      throw new SqlException(
          name,
          wanted + " names more than one open table.",
          "Write " + String.join(" or ", found) + ".");
    }
    if (found.isEmpty()) {
      throw new SqlException(
          name,
          "There is no open table " + wanted + ".",
          open.isEmpty()
              ? "Open one first (--table NAME=FOLDER on the command line)."
              : "The tables are: " + String.join(", ", open.keySet()) + ".");
    }
    Table known = requireNonNull(open.get(found.get(0)));
    return SqlException.at(
        name,
        () -> seen.computeIfAbsent(known.info().address(), address -> known.newer().orElse(known)));
  }

  /** A clause comes first, then the format's own selector, then the freeze. */
  Source read(Token name, @Nullable Clause clause) {
    Table table = table(name);
    Optional<SqlSettings.Pin> pin = settings.pinFor(table);
    try {
      Selector selector =
          clause != null
              ? select(table, clause)
              : pin.map(set -> select(table, set))
                  .orElseGet(() -> settings.viewpoint().selectorFor(table, zone));
      Version version = table.resolve(selector);
      if (!selector.equals(Selector.LATEST) || settings.viewpoint().affects(table)) {
        notes.add(
            name.value()
                + ": "
                + describe(selector, version)
                + ", by "
                + (clause != null
                    ? "its clause"
                    : pin.map(Object::toString)
                        .orElse(
                            selector instanceof Selector.AsOf
                                ? "the time freeze"
                                : "the default branch"))
                + ".");
      }
      version.caveat().ifPresent(caveat -> notes.add(name.value() + ": " + caveat));
      return new Source(name.value(), table, selector, version);
    } catch (VarveException e) {
      throw new SqlException(
          name, new VarveException(name.value() + ": " + e.problem(), e.remedy(), e));
    }
  }

  /** The branch that a write goes to. */
  String branchToWrite(Token name, @Nullable Token named) {
    Table table = table(name);
    settings
        .pinFor(table)
        .ifPresent(
            pin -> {
              throw new SqlException(
                  name,
                  "Nothing is written to " + name.value() + " while " + pin + " pins its reads.",
                  "First: RESET " + Sql.string(pin.key()));
            });
    String branch = named != null ? named.value() : settings.viewpoint().branchOf(table);
    SqlException.at(
        requireNonNullElse(named, name),
        () -> Selectors.find(table.history(), new Selector.Head(branch)));
    return branch;
  }

  Selector select(Table table, Clause clause) {
    String branch =
        clause.branch() != null ? clause.branch().value() : settings.viewpoint().branchOf(table);
    if (clause.time() != null) {
      return new Selector.AsOf(Times.parse(clause.time().value(), zone), zone, branch);
    }
    if (clause.version() == null) {
      return new Selector.Head(branch);
    }
    Selector selector =
        version(
            table.history(), clause.version().value(), clause.version().isPlainString(), branch);
    if (clause.branch() != null && !isOn(table.history(), selector, branch)) {
      throw new VarveException(
          clause.version().value()
              + " is not in the history of "
              + branch
              + ", so the two clauses conflict.",
          "Leave one of them out.");
    }
    return selector;
  }

  private Selector select(Table table, SqlSettings.Pin pin) {
    String branch = settings.viewpoint().branchOf(table);
    return pin.isTime()
        ? new Selector.AsOf(
            Instant.ofEpochMilli(Words.pastedNumber(pin.value()).orElseThrow()), zone, branch)
        : version(table.history(), pin.value(), true, branch);
  }

  /** Where all branches share their ids and tags, a version says it all, and no branch applies. */
  private static Selector version(History history, String text, boolean mayBeName, String branch) {
    String scope =
        history.snapshots().stream().anyMatch(snapshot -> snapshot.id().scope().isEmpty())
            ? Ref.MAIN
            : branch;
    if (mayBeName && history.tagged(text, scope).isPresent()) {
      return new Selector.Tag(text, scope);
    }
    if (mayBeName && history.branches().contains(text)) {
      return new Selector.Head(text);
    }
    return Words.pastedNumber(text)
        .<Selector>map(id -> new Selector.Id(id, scope))
        .orElse(new Selector.Tag(text, scope));
  }

  private static boolean isOn(History history, Selector selector, String branch) {
    Selectors.requireBranch(history, branch);
    if (selector instanceof Selector.Head head) {
      return head.branch().equals(branch);
    }
    Snapshot snapshot = Selectors.find(history, selector).orElseThrow();
    return branch.equals(snapshot.branch())
        || history.log(branch).entries().stream()
            .anyMatch(entry -> entry.head().equals(snapshot.id()));
  }

  private String describe(Selector selector, Version version) {
    Snapshot snapshot = version.snapshot();
    return selector instanceof Selector.Head head
        ? "the latest state of " + head.branch()
        : "snapshot "
            + requireNonNull(snapshot).id()
            + (snapshot.branch() == null ? "" : " on " + snapshot.branch())
            + " of "
            + Times.full(snapshot.time(), zone);
  }
}
