package dev.varve.views.commit;

import static java.util.stream.Collectors.joining;

import dev.varve.model.commit.CommitOptions;
import dev.varve.model.commit.Consent;
import dev.varve.model.table.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A previewed write as a command for a POSIX shell. */
final class ShellCommand {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

  private ShellCommand() {}

  static String of(
      List<String> lead,
      String branch,
      Set<Consent> consents,
      CommitOptions options,
      String state) {
    List<String> words = new ArrayList<>(List.of("varve"));
    words.addAll(lead);
    if (!branch.equals(Ref.MAIN)) {
      words.add("--branch=" + branch);
    }
    if (options.reason() != null) {
      words.add("--reason=" + options.reason());
    }
    if (options.keepDays() > 0) {
      words.add("--keep-days=" + options.keepDays());
    }
    consents.stream().sorted().map(Consent::flag).forEach(words::add);
    words.add("--expect-state=" + state);
    return words.stream()
        .map(word -> PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(joining(" "));
  }
}
