package dev.varve.views.console;

import dev.varve.model.query.sql.Keywords;
import dev.varve.model.query.syntax.Lexer;
import dev.varve.model.query.syntax.SqlException;
import dev.varve.model.query.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A stretch of SQL, and the styles that it is drawn in. */
public record Colouring(int length, List<String> styles) {
  private static final int MOST_CHARACTERS = 100_000;

  /** They cover the text. */
  static List<Colouring> of(String text, Optional<SqlException> mistake) {
    List<Colouring> stretches = new ArrayList<>();
    int done = 0;
    for (Token token : text.length() > MOST_CHARACTERS ? List.<Token>of() : Lexer.tokens(text)) {
      String style =
          "sql-"
              + (token.kind() == Token.Kind.WORD && Keywords.has(token.text())
                  ? "keyword"
                  : token.kind().name().toLowerCase(Locale.ROOT));
      boolean wrong =
          mistake
              .filter(range -> token.start() < range.end() && token.end() > range.start())
              .isPresent();
      stretches.add(new Colouring(token.start() - done, List.of()));
      stretches.add(
          new Colouring(
              token.end() - token.start(), wrong ? List.of(style, "sql-mistake") : List.of(style)));
      done = token.end();
    }
    stretches.add(new Colouring(text.length() - done, List.of()));
    return stretches;
  }
}
