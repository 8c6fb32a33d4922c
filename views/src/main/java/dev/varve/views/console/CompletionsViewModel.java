package dev.varve.views.console;

import dev.varve.model.query.sql.Completion;
import dev.varve.model.query.sql.Session;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import java.util.List;
import java.util.regex.Pattern;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** What the word before the caret could become. An answer for another text or place is dropped. */
public final class CompletionsViewModel {
  /** The choices replace the text from {@code start} up to {@code caret}. */
  public record Offer(int start, int caret, List<String> choices) {
    static final Offer NONE = new Offer(0, -1, List.of());
  }

  private static final Pattern PART_OF_A_NAME = Pattern.compile("[\\p{L}\\p{N}_.]");

  private final SqlSessions sessions;
  private final Job job;
  private final ObjectProperty<Offer> offer = new SimpleObjectProperty<>(Offer.NONE);
  private int askedAt = -1;

  CompletionsViewModel(SqlSessions sessions, Context context) {
    this.sessions = sessions;
    this.job = context.newJob();
  }

  public ObservableValue<Offer> offer() {
    return offer;
  }

  /** Only a letter of a name asks; any other edit ends the offer. */
  public void edited(String text, String inserted, int end) {
    if (PART_OF_A_NAME.matcher(inserted).matches()) {
      ask(text, end);
    } else {
      dismiss();
    }
  }

  public void ask(String text, int caret) {
    dismiss();
    askedAt = caret;
    Session session = sessions.now();
    job.start(
        progress -> Completion.at(text, caret, session),
        found -> offer.set(new Offer(found.start(), caret, found.choices())),
        failure -> dismiss());
  }

  public void caretMoved(int caret) {
    if (caret != askedAt) {
      dismiss();
    }
  }

  public void dismiss() {
    job.cancel();
    askedAt = -1;
    offer.set(Offer.NONE);
  }
}
