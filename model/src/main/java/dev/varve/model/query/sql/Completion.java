package dev.varve.model.query.sql;

import static java.util.stream.Collectors.toSet;

import dev.varve.model.api.Table;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.query.syntax.Lexer;
import dev.varve.model.query.syntax.Token;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the word before the caret could become.
 *
 * @param start where that word begins
 * @param choices each as it is to be written
 */
public record Completion(int start, List<String> choices) {
  private static final int MOST_CHOICES = 50;

  /** Uses no file, so it can run as the user types. */
  public static Completion at(String script, int caret, Session session) {
    List<Token> before = Lexer.tokens(script.substring(0, caret));
    Token last = before.isEmpty() ? null : before.get(before.size() - 1);
    boolean inWord = last != null && last.end() == caret && last.kind() != Token.Kind.SYMBOL;
    if (last != null && inWord && last.kind() != Token.Kind.WORD) {
      return new Completion(caret, List.of());
    }
    String typed = last != null && inWord ? last.text() : "";
    int previous = before.size() - (inWord ? 2 : 1);
    boolean dotted = previous > 0 && before.get(previous).is(".");
    int lead = dotted ? previous - 2 : previous;
    boolean wantsTable =
        lead >= 0
            && before
                .get(lead)
                .isAny("FROM", "JOIN", "INTO", "OVERWRITE", "TABLE", "DESCRIBE", "SUMMARIZE");
    Stream<String> choices =
        wantsTable
            ? tables(session, dotted ? before.get(previous - 1).value() + "." : "", typed)
            : Stream.concat(
                columns(script, session).filter(name -> starts(name, typed)).map(Keywords::spell),
                Keywords.ALL.stream()
                    .filter(word -> !dotted && !typed.isEmpty() && starts(word, typed)));
    return new Completion(
        caret - typed.length(),
        choices
            .distinct()
            .filter(choice -> !choice.equalsIgnoreCase(typed))
            .limit(MOST_CHOICES)
            .toList());
  }

  private static Stream<String> tables(Session session, String prefix, String typed) {
    return Stream.concat(
            session.tables().keySet().stream(), session.settings().viewNames().stream())
        .filter(name -> starts(name, prefix))
        .map(name -> name.substring(prefix.length()))
        .filter(name -> starts(name, typed) || starts(name.substring(name.indexOf('.') + 1), typed))
        .map(Keywords::spellTable);
  }

  /**
   * Of the tables that the script names, or else of all: the current ones first, then those of the
   * past.
   */
  private static Stream<String> columns(String script, Session session) {
    Set<String> words =
        Lexer.tokens(script).stream()
            .map(token -> token.value().toLowerCase(Locale.ROOT))
            .collect(toSet());
    List<Table> named =
        session.tables().entrySet().stream()
            .filter(
                table ->
                    words.contains(
                        table
                            .getKey()
                            .substring(table.getKey().indexOf('.') + 1)
                            .toLowerCase(Locale.ROOT)))
            .map(Map.Entry::getValue)
            .toList();
    Collection<Table> tables = named.isEmpty() ? session.tables().values() : named;
    Set<Schema> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    return Stream.concat(
            tables.stream().map(table -> table.currentSchema(Ref.MAIN)),
            tables.stream()
                .flatMap(table -> table.history().snapshots().stream())
                .map(Snapshot::schema))
        .filter(seen::add)
        .flatMap(schema -> Sql.names(schema.columns()).stream());
  }

  private static boolean starts(String name, String typed) {
    return name.regionMatches(true, 0, typed, 0, typed.length());
  }
}
