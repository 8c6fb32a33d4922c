package dev.varve.model.query.sql;

import static java.util.stream.Collectors.joining;

import dev.varve.model.api.Table;
import dev.varve.model.api.catalog.Connections;
import dev.varve.model.query.syntax.Lexer;
import dev.varve.model.query.syntax.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the word before the caret could become.
 *
 * @param start where that word begins
 * @param choices each as it is to be written
 */
public record Completion(int start, List<String> choices) {
  private static final int MOST_CHOICES = 50;

  /** Does I/O, and contacts a connection once the script names it with a dot behind. */
  public static Completion at(String script, int caret, Session session) {
    List<Token> before = Lexer.tokens(script.substring(0, caret));
    Token last = before.isEmpty() ? null : before.get(before.size() - 1);
    boolean inWord = last != null && last.end() == caret && last.kind() != Token.Kind.SYMBOL;
    if (last != null && inWord && last.kind() != Token.Kind.WORD) {
      return new Completion(caret, List.of());
    }
    String typed = last != null && inWord ? last.text() : "";
    List<String> parts = new ArrayList<>();
    int lead = before.size() - (inWord ? 2 : 1);
    for (; lead > 0 && before.get(lead).is("."); lead -= 2) {
      parts.add(0, before.get(lead - 1).value());
    }
    Stream<String> choices =
        lead >= 0 && leadsToTable(before.get(lead))
            ? Stream.concat(open(session, parts, typed), saved(session.connections(), parts, typed))
            : Stream.concat(
                ScriptColumns.of(script, session)
                    .filter(name -> starts(name, typed))
                    .map(Keywords::spell),
                Keywords.ALL.stream()
                    .filter(word -> parts.isEmpty() && !typed.isEmpty() && starts(word, typed)));
    return new Completion(
        caret - typed.length(),
        choices
            .distinct()
            .filter(choice -> !choice.equalsIgnoreCase(typed))
            .limit(MOST_CHOICES)
            .toList());
  }

  static boolean leadsToTable(Token token) {
    return token.isAny("FROM", "JOIN", "INTO", "OVERWRITE", "TABLE", "DESCRIBE", "SUMMARIZE");
  }

  /** A table is also found by any later part of its name. */
  private static Stream<String> open(Session session, List<String> parts, String typed) {
    String prefix = parts.stream().map(part -> part + ".").collect(joining());
    Map<String, Table> tables = session.tables().shown();
    Predicate<String> fits =
        name -> Arrays.stream(name.split("\\.", -1)).anyMatch(part -> starts(part, typed));
    return Stream.concat(tables.keySet().stream(), session.settings().viewNames().stream())
        .filter(name -> starts(name, prefix))
        .filter(
            name ->
                fits.test(name.substring(prefix.length()))
                    || (parts.isEmpty()
                        && Optional.ofNullable(tables.get(name))
                            .map(table -> table.info().name())
                            .filter(own -> name.endsWith("_" + own) && fits.test(own))
                            .isPresent()))
        .map(name -> Keywords.spellTable(name.substring(prefix.length())));
  }

  private static Stream<String> saved(Connections connections, List<String> parts, String typed) {
    Stream<String> names =
        parts.isEmpty()
            ? connections.names().stream()
            : DottedName.place(parts, connections).stream()
                .flatMap(place -> connections.list(place.connection(), place.name()).stream())
                .map(entry -> entry.name().last());
    return names.filter(name -> starts(name, typed)).map(Keywords::spell);
  }

  private static boolean starts(String name, String typed) {
    return name.regionMatches(true, 0, typed, 0, typed.length());
  }
}
