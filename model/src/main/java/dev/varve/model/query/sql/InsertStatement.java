package dev.varve.model.query.sql;

import dev.varve.model.query.syntax.SqlException;
import dev.varve.model.query.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An INSERT as it was written.
 *
 * @param columns empty for all of them
 * @param where the condition of REPLACE WHERE, if it has one
 * @param using the columns of REPLACE USING, if it has that
 */
record InsertStatement(
    String text,
    DottedName table,
    @Nullable Token branch,
    boolean overwrites,
    List<Token> columns,
    boolean byName,
    @Nullable Token where,
    List<Token> using,
    QueryText query)
    implements Statement {
  private static final String EXAMPLE =
      "INSERT INTO t REPLACE WHERE day = '2026-03-11' SELECT * FROM fixed";

  /** From after the word INSERT. */
  static InsertStatement read(Tokens tokens, String text) {
    boolean overwrites = tokens.takes("OVERWRITE");
    if (!tokens.takes("INTO") && !overwrites) {
      throw tokens.unexpected("INTO or OVERWRITE", EXAMPLE);
    }
    tokens.takes("TABLE");
    DottedName table = tokens.dottedName("a table", EXAMPLE);
    Token branch = Script.targetBranch(tokens);
    if (tokens.sees("PARTITION")) {
      throw new SqlException(
          tokens.peek(),
          "Varve has no PARTITION clause, and OVERWRITE replaces the whole table.",
          "To replace one partition: " + EXAMPLE);
    }
    List<Token> columns =
        tokens.sees("(") && !tokens.seesQuery() ? tokens.names(EXAMPLE) : List.of();
    boolean byName = columns.isEmpty() && tokens.takes("BY", "NAME");
    Token where = !overwrites && tokens.takes("REPLACE", "WHERE") ? condition(tokens) : null;
    List<Token> using =
        !overwrites && where == null && tokens.takes("REPLACE", "USING")
            ? tokens.names("INSERT INTO t REPLACE USING (id) SELECT * FROM fixed")
            : List.of();
    if (!tokens.seesQuery()) {
      throw tokens.unexpected("a query, such as SELECT or VALUES", EXAMPLE);
    }
    return new InsertStatement(
        text, table, branch, overwrites, columns, byName, where, using, QueryText.read(tokens));
  }

  /** Up to the first place outside brackets where a query begins. */
  private static Token condition(Tokens tokens) {
    List<Token> condition = new ArrayList<>();
    int depth = 0;
    Token last = tokens.peek();
    while (!tokens.atEnd()
        && (depth > 0
            || !tokens.seesQuery()
            || last.isAny("DISTINCT", "IN", "EXISTS")
            || tokens.sees("WITH", "TIME"))) {
      last = tokens.next();
      depth += last.is("(") ? 1 : last.is(")") ? -1 : 0;
      condition.add(last);
    }
    if (condition.isEmpty()) {
      throw tokens.unexpected("a condition", EXAMPLE);
    }
    return new Token(
        Token.Kind.SYMBOL, new Spelling("", condition).sql(), condition.get(0).start(), last.end());
  }
}
