package dev.varve.views.find;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.varve.model.Times;
import dev.varve.model.Words;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.ops.find.Reading;
import dev.varve.model.ops.find.Trace;
import dev.varve.model.types.DataType;
import dev.varve.model.types.ValueText;
import dev.varve.views.common.Texts;
import dev.varve.views.timeline.Plot;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A question's readings along a branch, and what they say from where the slider is. */
record Answer(Question question, Trace trace, String branch) {
  /**
   * The start of the run that reaches the slider; else the largest step up to it; else the first
   * match after it.
   */
  Optional<Trace.Turn> turn(Snapshot here) {
    if (!trace.readings().containsKey(here.id()) || isRunStartUnknown(here)) {
      return Optional.empty();
    }
    return trace
        .startOfRun(here.id())
        .filter(turn -> question.isCount() && turn.before() != null)
        .or(() -> trace.largestStep(here.id()))
        .or(() -> laterAppearance(here));
  }

  /** "Matching rows here: 412. It went from 0 to 412 in 517929… · 11 Mar 09:00." */
  String verdict(Snapshot here, ZoneId zone) {
    if (!trace.readings().containsKey(here.id())) {
      return Texts.of("find.otherBranch", branch);
    }
    String value = Texts.of("find.here", question.subject(), text(trace.at(here), zone));
    return trace.at(here).gap() != null
        ? value
        : value
            + " "
            + turn(here)
                .map(turn -> describe(turn, here, zone))
                .orElseGet(
                    () -> Texts.of(isRunStartUnknown(here) ? "find.unknownStart" : "find.noTurn"));
  }

  Plot plot(ZoneId zone) {
    Map<SnapshotId, String> texts = new HashMap<>();
    trace
        .readings()
        .forEach((id, reading) -> texts.put(id, question.subject() + ": " + text(reading, zone)));
    Map<SnapshotId, Boolean> turns =
        question.isCount()
            ? trace.appearancesAndDisappearances().stream()
                .collect(toMap(Snapshot::id, snapshot -> trace.at(snapshot).isPositive()))
            : Map.of();
    return new Plot(question.chartLabel(), trace.heights(), texts, turns);
  }

  private Optional<Trace.Turn> laterAppearance(Snapshot here) {
    return trace
        .firstPositive()
        .filter(
            first ->
                question.isCount() && !trace.at(here).isPositive() && trace.at(here).gap() == null)
        .flatMap(trace::startOfRun)
        .filter(turn -> turn.before() != null && !trace.followsUnreadable(turn.at()));
  }

  private boolean isRunStartUnknown(Snapshot here) {
    return question.isCount()
        && trace
            .startOfRun(here.id())
            .filter(turn -> trace.followsUnreadable(turn.at()))
            .isPresent();
  }

  private String describe(Trace.Turn turn, Snapshot here, ZoneId zone) {
    String where = turn.at().id().brief() + " · " + Times.brief(turn.at().time(), zone);
    Reading before = trace.at(requireNonNull(turn.before()));
    boolean isLater = trace.history().indexOf(turn.at().id()) > trace.history().indexOf(here.id());
    boolean crossesZero =
        question.isCount() && !(before.isPositive() && trace.at(turn.at()).isPositive());
    String wording = isLater ? "find.later" : crossesZero ? "find.turned" : "find.step";
    return Texts.of(wording, text(before, zone), text(trace.at(turn.at()), zone), where);
  }

  private String text(Reading reading, ZoneId zone) {
    Object value = reading.value();
    if (value == null) {
      return reading.gap() == null ? Texts.of("find.noValue") : "“" + reading.gap() + "”";
    }
    return (reading.isBound() ? question.boundSign() : "")
        + (question.isCount()
            ? Words.number((Long) value)
            : ValueText.line(new DataType.Simple("figure", DataType.Kind.UNKNOWN), value, zone));
  }
}
