package dev.varve.model.query.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.varve.model.VarveException;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** DuckDB rejected a query or failed to run it. */
public final class QueryException extends VarveException {
  private static final long serialVersionUID = 1L;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final String kind;
  private final int byteOffset;

  private QueryException(String kind, String message, int byteOffset, @Nullable Exception cause) {
    super(
        message
            .strip()
            .replaceFirst("(?s)\\s*Candidate functions:.*", "")
            .replaceAll("\\s*\\n\\s*", " ")
            .replaceFirst(
                "Referenced column (.*) (?:was )?not found in FROM clause(?:!| and can't find in"
                    + " alias map\\.)",
                "There is no column $1 here.")
            .replace("Candidate bindings:", "Similar:"),
        "Text goes in 'single quotes', and column names in \"double quotes\".",
        cause);
    this.kind = kind;
    this.byteOffset = byteOffset;
  }

  /** The engine reports errors as JSON, which the driver can wrap in words of its own. */
  static QueryException of(Exception failure) {
    String message = String.valueOf(failure.getMessage());
    try {
      JsonNode error =
          JSON.readTree(message.substring(Math.max(0, message.indexOf("{\"exception_type\""))));
      return new QueryException(
          error.path("exception_type").asText(),
          error.path("exception_message").asText(message),
          error.path("position").asInt(-1),
          failure);
    } catch (IOException notJson) {
      return new QueryException("", message, -1, failure);
    }
  }

  static QueryException syntax(String message, int byteOffset) {
    return new QueryException("Parser", message, byteOffset, null);
  }

  /** Where in the statement's UTF-8 it went wrong, or -1. */
  public int byteOffset() {
    return byteOffset;
  }

  boolean isOutOfRoom() {
    return kind.equals("Out of Memory")
        || (kind.equals("IO") && problem().startsWith("Could not write"));
  }

  /** Whether the statement itself is wrong, whatever rows it is given. */
  public boolean isOfTheStatement() {
    return Set.of("Parser", "Syntax", "Binder", "Catalog").contains(kind);
  }

  /** Whether an expression failed on some value. */
  public boolean isOfAValue() {
    return Set.of("Conversion", "Out of Range").contains(kind);
  }
}
