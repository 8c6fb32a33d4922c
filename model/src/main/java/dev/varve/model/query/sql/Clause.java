package dev.varve.model.query.sql;

import dev.varve.model.query.syntax.SqlException;
import dev.varve.model.query.syntax.Token;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the temporal clauses after a table's name choose: a branch, a point, or a point on a branch.
 *
 * @param version an id, or as a string also a tag or a branch
 */
record Clause(Token token, @Nullable Token branch, @Nullable Token version, @Nullable Token time) {
  private static final String EXAMPLE =
      "t VERSION AS OF 42, t TIMESTAMP AS OF '2026-03-11 09:00' or t FOR BRANCH 'dev'";

  /** Takes all the clauses that begin here. */
  static Optional<Clause> read(Tokens tokens) {
    Clause all = null;
    while (begins(tokens)) {
      Clause one = readOne(tokens);
      if (all != null
          && ((all.branch != null && one.branch != null) || (all.isPast() && one.isPast()))) {
        throw new SqlException(
            one.token,
            "This clause conflicts with the one before it.",
            "Give a table at most one branch, and one version or time.");
      }
      all =
          all == null
              ? one
              : all.branch == null
                  ? new Clause(all.token, one.branch, all.version, all.time)
                  : new Clause(one.token, all.branch, one.version, one.time);
    }
    return Optional.ofNullable(all);
  }

  boolean isPast() {
    return version != null || time != null;
  }

  /** "version AS of" can also give a column its name. */
  private static boolean begins(Tokens tokens) {
    int word = tokens.sees("FOR") ? 1 : 0;
    if (tokens.sees("FOR", "BRANCH")) {
      return !tokens.peek(2).is("IN");
    }
    return tokens.peek(word).isAny("VERSION", "SYSTEM_VERSION", "TIMESTAMP", "SYSTEM_TIME")
        && tokens.peek(word + 1).is("AS")
        && tokens.peek(word + 2).is("OF")
        && (word == 1 || !tokens.peek(3).isAny("FROM", ",", ")"));
  }

  private static Clause readOne(Tokens tokens) {
    Token token = tokens.peek();
    tokens.takes("FOR");
    Token word = tokens.next();
    tokens.takes("AS", "OF");
    if (word.isAny("TIMESTAMP", "SYSTEM_TIME")) {
      tokens.takes("TIMESTAMP");
      return new Clause(token, null, null, tokens.literal("a time in single quotes", EXAMPLE));
    }
    return word.is("BRANCH") || tokens.takes("BRANCH")
        ? new Clause(token, tokens.literal("a branch in single quotes", EXAMPLE), null, null)
        : new Clause(
            token, null, tokens.literal("a snapshot id, or a tag in single quotes", EXAMPLE), null);
  }
}
