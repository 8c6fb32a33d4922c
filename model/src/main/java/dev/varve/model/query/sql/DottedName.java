package dev.varve.model.query.sql;

import dev.varve.model.api.catalog.Connections;
import dev.varve.model.api.catalog.TableName;
import dev.varve.model.query.syntax.Lexer;
import dev.varve.model.query.syntax.Token;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A name as it was written.
 *
 * @param token all of it, without quotes
 * @param parts apart, since one in quotes can hold a dot
 */
record DottedName(Token token, List<String> parts) {
  /** A place in a saved connection. */
  record Place(String connection, TableName name) {}

  /** The name that a string holds, with or without quotes around its parts. */
  static DottedName inString(Token string) {
    List<Token> inside = Lexer.tokens(string.value());
    boolean isSql =
        inside.size() % 2 == 1
            && IntStream.range(0, inside.size())
                .allMatch(i -> i % 2 == 0 ? inside.get(i).isName() : inside.get(i).is("."));
    return new DottedName(
        string,
        isSql
            ? inside.stream().filter(Token::isName).map(Token::value).toList()
            : List.of(string.value().split("\\.", -1)));
  }

  /** Where these parts lead, if the first names a connection. */
  static Optional<Place> place(List<String> parts, Connections connections) {
    List<String> alike =
        connections.names().stream().filter(parts.get(0)::equalsIgnoreCase).toList();
    return alike.stream()
        .filter(name -> alike.size() == 1 || name.equals(parts.get(0)))
        .findFirst()
        .map(name -> new Place(name, new TableName(List.copyOf(parts.subList(1, parts.size())))));
  }

  String value() {
    return token.value();
  }
}
