package dev.varve.model.query.syntax;

import java.util.Arrays;

/**
 * A piece of SQL text.
 *
 * @param text what DuckDB is given for it
 * @param start where it is in the user's text; likewise {@code end}
 */
public record Token(Token.Kind kind, String text, int start, int end) {
  public enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    SYMBOL,
    COMMENT,
    /** A string, name or comment that is never closed. */
    UNCLOSED
  }

  /** Whether it is this keyword or symbol. */
  public boolean is(String word) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(word);
  }

  public boolean isAny(String... words) {
    return Arrays.stream(words).anyMatch(this::is);
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** Only in plain single quotes, so that its value needs no escapes undone. */
  public boolean isPlainString() {
    return kind == Kind.STRING && text.startsWith("'");
  }

  /** A name or a plain string without its quotes. */
  public String value() {
    if (kind != Kind.QUOTED_NAME && !isPlainString()) {
      return text;
    }
    String quote = text.substring(0, 1);
    return text.substring(1, text.length() - 1).replace(quote + quote, quote);
  }

  /** Varve's own SQL, for which errors point at this token. */
  public Token standIn(String sql) {
    return new Token(Kind.SYMBOL, sql, start, end);
  }
}
