package dev.varve.views.commit;

import dev.varve.model.api.table.Ref;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.Consent;
import dev.varve.model.types.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A previewed write as a command for a POSIX shell. */
final class ShellCommand {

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
    return ShellWords.join(words);
  }
}
