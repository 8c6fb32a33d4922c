package dev.varve.model.engine;

import dev.varve.model.VarveException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DuckDB rejected a query or failed to run it. */
public final class QueryException extends VarveException {
  private static final long serialVersionUID = 1L;
  private static final Pattern LAST_ERROR =
      Pattern.compile(
          "(?s).*\\b(?:[A-Z][A-Za-z]*|Out of [A-Za-z]+|Invalid Input) Error: (.*?)(?:\\s*LINE"
              + " \\d+:.*|\\s*Candidate functions:.*|}?$)");

  QueryException(Exception failure) {
    super(
        gist(String.valueOf(failure.getMessage())),
        "Text goes in 'single quotes', and column names in \"double quotes\".",
        failure);
  }

  /** Without DuckDB's prefixes, and without its echo of a statement that the user did not write. */
  private static String gist(String message) {
    Matcher error = LAST_ERROR.matcher(message);
    return (error.matches() ? error.group(1) : message)
        .strip()
        .replaceAll("\\s*\\n\\s*", " ")
        .replaceFirst(
            "Referenced column (.*) (?:was )?not found in FROM clause!",
            "There is no column $1 here.")
        .replace("Candidate bindings:", "Similar:");
  }
}
