package dev.varve.views.findings;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Times;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.ops.findings.Finding;
import dev.varve.views.chart.ChartData;
import dev.varve.views.common.Figures;
import dev.varve.views.common.Texts;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** A finding in words, and its figure as a chart. */
public record FindingTexts(
    String id,
    String headline,
    String evidence,
    String origin,
    String standing,
    FindingTexts.Weight weight,
    Optional<ChartData> chart) {
  public enum Weight {
    ALERT,
    NOTE,
    /** Repaired, or marked as expected. */
    SETTLED
  }

  static FindingTexts of(Finding finding, ZoneId zone) {
    Snapshot snapshot = finding.snapshot();
    Weight weight =
        finding.state() != Finding.State.OPEN
            ? Weight.SETTLED
            : finding.alert() ? Weight.ALERT : Weight.NOTE;
    String state =
        switch (finding.state()) {
          case OPEN -> Texts.of(finding.alert() ? "findings.alert" : "findings.note");
          case REPAIRED -> Texts.of("findings.repaired");
          case EXPECTED -> Texts.of("findings.expected");
        };
    return new FindingTexts(
        finding.id(),
        finding.headline(),
        finding.evidence(),
        Stream.of(Times.brief(snapshot.time(), zone), state, snapshot.writer())
            .filter(Objects::nonNull)
            .collect(joining(" · ")),
        finding.standing(),
        weight,
        Optional.ofNullable(finding.chart())
            .filter(chart -> !chart.values().isEmpty())
            .map(chart -> chartOf(chart, snapshot, zone)));
  }

  private static ChartData chartOf(Finding.Chart chart, Snapshot odd, ZoneId zone) {
    Map<Snapshot, ChartData.Point> points = new LinkedHashMap<>();
    chart
        .values()
        .forEach(
            (snapshot, value) -> {
              String label = snapshot.id().brief() + " · " + Times.brief(snapshot.time(), zone);
              points.put(
                  snapshot,
                  new ChartData.Point(
                      label,
                      (double)
                              snapshot
                                  .time()
                                  .atZone(zone)
                                  .toLocalDateTime()
                                  .toInstant(ZoneOffset.UTC)
                                  .toEpochMilli()
                          / 1000,
                      value,
                      label + "\n" + Figures.brief(value)));
            });
    List<ChartData.Point> all = List.copyOf(points.values());
    DoubleFunction<List<ChartData.Point>> level =
        y ->
            Stream.of(all.get(0), all.get(all.size() - 1))
                .map(end -> new ChartData.Point(end.label(), end.x(), y, ""))
                .toList();
    return new ChartData(
        ChartData.Kind.LINE,
        Texts.of("findings.across"),
        "",
        ChartData.Scale.TIME,
        List.of(
            new ChartData.Line(Texts.of("findings.low"), level.apply(chart.low())),
            new ChartData.Line(Texts.of("findings.high"), level.apply(chart.high())),
            new ChartData.Line(Texts.of("findings.eachCommit"), all),
            new ChartData.Line(
                Texts.of("findings.thisCommit"), Stream.ofNullable(points.get(odd)).toList())),
        chart.label());
  }
}
