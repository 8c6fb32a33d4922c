package dev.varve.views.rollback;

import static java.util.stream.Collectors.joining;

import dev.varve.model.commit.CommitOptions;
import dev.varve.model.commit.Consent;
import dev.varve.model.rollback.RollbackPreview;
import dev.varve.model.rollback.RollbackRequest;
import dev.varve.model.table.Ref;
import dev.varve.model.table.TableInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A previewed rollback as a command for a POSIX shell. */
final class RollbackCommandLine {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

  private RollbackCommandLine() {}

  static String of(
      TableInfo table, RollbackRequest request, RollbackPreview preview, CommitOptions options) {
    List<String> words = new ArrayList<>(List.of("varve", "rollback", table.address().toString()));
    words.add(request.isUndo() ? "--undo" : "--snapshot=" + preview.route().target().id());
    if (!request.branch().equals(Ref.MAIN)) {
      words.add("--branch=" + request.branch());
    }
    if (options.reason() != null) {
      words.add("--reason=" + options.reason());
    }
    if (options.keepDays() > 0) {
      words.add("--keep-days=" + options.keepDays());
    }
    request.consents().stream().sorted().map(Consent::flag).forEach(words::add);
    words.add("--expect-state=" + preview.state());
    return words.stream()
        .map(word -> PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(joining(" "));
  }
}
