package dev.varve.model.query.sql;

import dev.varve.model.api.Table;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.query.syntax.Lexer;
import dev.varve.model.query.syntax.Token;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The columns that a script may use, which need not parse yet. */
final class ScriptColumns {
  private ScriptColumns() {}

  /**
   * Of the tables that it names, or else of all open ones: the current columns first, then those of
   * the past.
   */
  static Stream<String> of(String script, Session session) {
    Set<Table> named = new LinkedHashSet<>();
    List<String> saved = new ArrayList<>();
    Tokens tokens = new Tokens(Lexer.tokens(script + "\n;"));
    boolean inFrom = false;
    boolean mayBeTable = false;
    while (!tokens.atEnd()) {
      List<String> parts = nextName(tokens);
      Collection<Table> open = session.tables().meantBy(String.join(".", parts)).values();
      named.addAll(open);
      if (open.isEmpty() && mayBeTable && parts.size() > 1) {
        DottedName.place(parts, session.connections())
            .map(place -> session.connections().columns(place.connection(), place.name()))
            .ifPresent(columns -> saved.addAll(Sql.names(columns)));
      }
      Token last = tokens.peek(-1);
      // Elsewhere a comma leads to a column, whose table's alias can be a connection's name.
      inFrom =
          last.is("FROM") || (inFrom && !last.isAny("SELECT", "WHERE", "BY", "ON", "(", ")", ";"));
      mayBeTable = Completion.leadsToTable(last) || (inFrom && last.is(","));
    }
    return Stream.concat(
        saved.stream(),
        everHadBy(named.isEmpty() && saved.isEmpty() ? session.tables().shown().values() : named));
  }

  /** Or any other token, as a name of one part. */
  private static List<String> nextName(Tokens tokens) {
    List<String> parts = new ArrayList<>(List.of(tokens.next().value()));
    while (tokens.peek(1).isName() && tokens.takes(".")) {
      parts.add(tokens.next().value());
    }
    return parts;
  }

  private static Stream<String> everHadBy(Collection<Table> tables) {
    Set<Schema> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    return Stream.concat(
            tables.stream().map(table -> table.currentSchema(Ref.MAIN)),
            tables.stream()
                .flatMap(table -> table.history().snapshots().stream())
                .map(Snapshot::schema))
        .filter(seen::add)
        .flatMap(schema -> Sql.names(schema.columns()).stream());
  }
}
