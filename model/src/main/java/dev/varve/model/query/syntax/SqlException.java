package dev.varve.model.query.syntax;

import dev.varve.model.VarveException;
import java.util.function.Supplier;

/** A failure that belongs to a place in the user's SQL. */
public final class SqlException extends VarveException {
  private static final long serialVersionUID = 1L;

  private final int start;
  private final int end;

  public SqlException(Token token, String problem, String remedy) {
    this(token, new VarveException(problem, remedy));
  }

  public SqlException(Token token, VarveException cause) {
    super(cause.problem(), cause.remedy(), cause);
    this.start = token.start();
    this.end = token.end();
  }

  /** Gives any failure of the work this place, unless it has one. */
  public static <T> T at(Token token, Supplier<T> work) {
    try {
      return work.get();
    } catch (SqlException e) {
      throw e;
    } catch (VarveException e) {
      throw new SqlException(token, e);
    }
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** "Line 2, column 8". */
  public String lineAndColumn(String script) {
    return "Line "
        + (1 + script.substring(0, start).chars().filter(c -> c == '\n').count())
        + ", column "
        + (start - script.lastIndexOf('\n', start - 1));
  }

  /** The text around the place, and under it a line that marks the place. */
  public String excerpt(String script) {
    int lineEnd = (script + "\n").indexOf('\n', start);
    int from = Math.max(script.lastIndexOf('\n', start - 1) + 1, start - 50);
    int to = Math.min(lineEnd, start + 50);
    return script.substring(from, to).replace('\t', ' ').stripTrailing()
        + "\n"
        + " ".repeat(start - from)
        + "^".repeat(Math.max(1, Math.min(end, to) - start));
  }
}
