package dev.varve.model.query.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.varve.model.Times;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.query.syntax.SqlException;
import dev.varve.model.query.syntax.Token;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import java.time.ZoneId;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Explains a column that a query names and that its snapshot did not have yet. */
final class LaterColumns {
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]+)\"|'([^']+)'");
  private static final Pattern ABOUT_A_COLUMN =
      Pattern.compile("(?i)no column|column named|extract field|find key|^Column ");

  private LaterColumns() {}

  static SqlException explain(SqlException failure, Binding query, ZoneId zone) {
    Matcher quoted = QUOTED.matcher(failure.problem().replaceFirst("(Similar|Candidate).*", ""));
    while (ABOUT_A_COLUMN.matcher(failure.problem()).find() && quoted.find()) {
      String name = requireNonNullElse(quoted.group(1), quoted.group(2));
      for (Scope.Source source : query.sources()) {
        Optional<String> arrival = arrival(source, name, zone);
        Optional<Token> mention =
            query.tokens().stream()
                .filter(
                    token ->
                        token.start() >= failure.start()
                            && token.isName()
                            && token.value().equalsIgnoreCase(name))
                .findFirst();
        if (arrival.isPresent() && mention.isPresent()) {
          return new SqlException(
              mention.get(),
              source.name()
                  + " had no column "
                  + name
                  + " in snapshot "
                  + requireNonNull(source.version().snapshot()).id()
                  + ". "
                  + arrival.get(),
              "Read a later snapshot, or use the columns of that time: "
                  + String.join(", ", source.version().schema().names())
                  + ".");
        }
      }
    }
    return failure;
  }

  private static Optional<String> arrival(Scope.Source source, String name, ZoneId zone) {
    Snapshot read = source.version().snapshot();
    Schema then = source.version().schema();
    if (read == null
        || source.selector() instanceof Selector.Head
        || find(then, name).isPresent()) {
      return Optional.empty();
    }
    History history = source.table().history();
    Optional<Snapshot> first =
        history.snapshots().stream()
            .skip(history.indexOf(read.id()) + 1L)
            .filter(
                later ->
                    later.id().scope().equals(read.id().scope())
                        && find(later.schema(), name).isPresent())
            .findFirst();
    String when =
        first
            .map(
                snapshot ->
                    "with snapshot " + snapshot.id() + " of " + Times.full(snapshot.time(), zone))
            .orElse("after the newest snapshot");
    return find(
            first
                .map(Snapshot::schema)
                .orElseGet(
                    () ->
                        source.table().currentSchema(requireNonNullElse(read.branch(), Ref.MAIN))),
            name)
        .map(
            field ->
                then.find(field.id())
                    .filter(old -> field.id() != Field.ELEMENT_ID)
                    .map(
                        old ->
                            "It was called "
                                + old.name()
                                + " then, and got that name "
                                + when
                                + ".")
                    .orElse("It arrived " + when + "."));
  }

  private static Optional<Field> find(Schema schema, String name) {
    return new DataType.Struct(schema.columns())
        .withInner()
        .filter(DataType.Struct.class::isInstance)
        .flatMap(type -> type.children().stream())
        .filter(field -> field.name().equalsIgnoreCase(name))
        .findFirst();
  }
}
