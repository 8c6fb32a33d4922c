package dev.varve.model;

import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure that a user can act on: what went wrong, and what to do about it. */
public class VarveException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String problem;
  private final String remedy;

  public VarveException(String problem, String remedy) {
    this(problem, remedy, null);
  }

  public VarveException(String problem, String remedy, @Nullable Throwable cause) {
    super(problem + "\n" + remedy, cause);
    this.problem = problem;
    this.remedy = remedy;
  }

  /** Both, for where they share a line. */
  public String inOneLine() {
    return (problem + " " + remedy).strip();
  }

  /** The failure as a user should see it, also when a library wrapped it or nobody foresaw it. */
  public static VarveException from(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return new VarveException(
          "Varve ran out of memory.",
          "Close some tables, or leave very large columns out. VARVE_JAVA_OPTS=-Xmx4g gives it"
              + " more.",
          failure);
    }
    return within(failure)
        .orElseGet(
            () ->
                new VarveException(
                    "Something unexpected went wrong: " + rootMessage(failure),
                    "The log file has the details.",
                    failure));
  }

  /** Explains a library's failure, unless it already carries an explanation. */
  public static VarveException explain(Throwable failure, String action, String remedy) {
    return within(failure)
        .orElseGet(() -> new VarveException(action + ": " + rootMessage(failure), remedy, failure));
  }

  /**
   * For a report to whoever maintains the table or Varve. It is copied or logged, and never shown.
   */
  public String details() {
    StringWriter text = new StringWriter();
    printStackTrace(new PrintWriter(text));
    return getMessage()
        + "\n\nJava "
        + Runtime.version()
        + " on "
        + System.getProperty("os.name")
        + "\n"
        + text;
  }

  public String problem() {
    return problem;
  }

  public String remedy() {
    return remedy;
  }

  private static Optional<VarveException> within(Throwable failure) {
    for (Throwable link = failure; link != null; link = link.getCause()) {
      if (link instanceof VarveException explained) {
        return Optional.of(explained);
      }
    }
    return Optional.empty();
  }

  private static String rootMessage(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof AccessDeniedException) {
      return "no permission for " + root.getMessage();
    }
    if (root instanceof JsonEOFException) {
      return "it is cut short";
    }
    if (root instanceof NoSuchFileException) {
      return root.getMessage() + " does not exist";
    }
    String message = root.getMessage();
    return message == null
        ? root.getClass().getSimpleName()
        : message.lines().findFirst().orElse("");
  }
}
