package dev.varve.views.timeline;

import dev.varve.model.Times;
import dev.varve.model.api.table.Ref;
import dev.varve.views.common.Texts;
import dev.varve.views.timeline.Palette.Ink;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** The words on the timeline. One that would cover another is left out until the user zooms in. */
record TimelineLabels(
    GraphicsContext g, Palette palette, TimelineGeometry geometry, List<Stop> visible) {
  private static final double MARGIN = 20;
  private static final int LANE_NAME_LENGTH = 9;
  private static final int REF_NAME_LENGTH = 16;

  void laneNames() {
    g.setTextAlign(TextAlignment.LEFT);
    g.setFill(palette.of(Ink.MUTED));
    g.fillText(
        shortened(
            geometry.model().plot().map(Plot::label).orElseGet(this::rowsLabel),
            LANE_NAME_LENGTH + 1),
        MARGIN,
        TimelineGeometry.CHART_TOP + 8);
    List<String> lanes = geometry.model().timeline().lanes();
    for (int lane = 0; lane < lanes.size(); lane++) {
      g.setFill(palette.of(lane == 0 ? Ink.TEXT : Ink.BRANCH));
      g.fillText(
          shortened(lanes.get(lane), LANE_NAME_LENGTH),
          MARGIN,
          geometry.y(lane),
          TimelineGeometry.LEFT - MARGIN - 12);
    }
  }

  void dates() {
    ZoneId zone = geometry.model().texts().zone();
    boolean thisYear =
        visible.stream()
            .flatMap(stop -> stop.commit().stream())
            .limit(1)
            .allMatch(commit -> Times.isThisYear(commit.time(), zone));
    DateTimeFormatter format =
        DateTimeFormatter.ofPattern(
                datePattern().replaceFirst("MMM(?! [uy])", thisYear ? "MMM" : "MMM uuuu"),
                Locale.US)
            .withZone(zone);
    g.setFill(palette.of(Ink.MUTED));
    g.setTextAlign(TextAlignment.CENTER);
    double free = Double.NEGATIVE_INFINITY;
    String last = "";
    for (Stop stop : visible) {
      double x = geometry.x(stop);
      String text =
          x < free
              ? last
              : stop.commit()
                  .map(commit -> format.format(commit.time()))
                  .orElse(stop.lane() == 0 ? Texts.of("timeline.latest") : last);
      if (!text.equals(last)) {
        double width = palette.widthOf(text);
        g.fillText(text, Math.min(x, geometry.width() - width / 2 - 4), geometry.height() - 11);
        free = x + width + 2 * MARGIN;
        last = text;
      }
    }
  }

  /** Tags, and branches that have no commit of their own. */
  void refs() {
    Map<Integer, Double> freeByLane = new HashMap<>();
    for (Stop stop : visible) {
      List<Ref> refs =
          stop
              .commit()
              .map(commit -> geometry.model().timeline().history().refsAt(commit.id()))
              .orElse(List.of())
              .stream()
              .filter(ref -> !ref.isBranch() || !ref.name().equals(stop.branch()))
              .toList();
      if (refs.isEmpty()) {
        continue;
      }
      String text =
          (refs.get(0).kind() == Ref.Kind.GUARD
                  ? Texts.of("timeline.guard")
                  : shortened(refs.get(0).name(), REF_NAME_LENGTH))
              + (refs.size() > 1 ? " +" + (refs.size() - 1) : "");
      double width = palette.widthOf(text) + 14;
      double left = Math.min(geometry.x(stop) - width / 2, geometry.width() - width - 2);
      double free = freeByLane.getOrDefault(stop.lane(), Double.NEGATIVE_INFINITY);
      if (left <= free) {
        // The name does not fit, but the mark that there is one may.
        text = "…";
        width = 18;
        left = Math.max(free + 1, geometry.x(stop) - width / 2);
      }
      if (left < geometry.x(stop) + MARGIN) {
        chip(text, left, geometry.y(stop.lane()) + 13, width, refs.get(0).kind());
        freeByLane.put(stop.lane(), left + width + 2);
      }
    }
  }

  private String rowsLabel() {
    boolean estimated =
        visible.stream()
            .flatMap(stop -> stop.commit().stream())
            .map(commit -> commit.figures().rows())
            .anyMatch(rows -> rows != null && !rows.exact());
    return (estimated ? "≈ " : "") + Texts.of("timeline.chart");
  }

  private void chip(String text, double left, double top, double width, Ref.Kind kind) {
    g.setFill(palette.of(Ink.BACKGROUND));
    g.fillRoundRect(left, top, width, 17, 17, 17);
    g.setFill(palette.of(kind == Ref.Kind.TAG ? Ink.TAG : Ink.BACKGROUND));
    g.fillRoundRect(left, top, width, 17, 17, 17);
    g.setStroke(
        palette.of(
            switch (kind) {
              case BRANCH -> Ink.BRANCH;
              case TAG -> Ink.OVERWRITE;
              case GUARD -> Ink.MUTED;
            }));
    g.setLineWidth(0.8);
    g.strokeRoundRect(left, top, width, 17, 17, 17);
    g.setFill(g.getStroke());
    g.setTextAlign(TextAlignment.CENTER);
    g.fillText(text, left + width / 2, top + 8.5);
  }

  private String datePattern() {
    LongSummaryStatistics seconds =
        visible.stream()
            .flatMap(stop -> stop.commit().stream())
            .mapToLong(commit -> commit.time().getEpochSecond())
            .summaryStatistics();
    Duration span =
        Duration.ofSeconds(seconds.getCount() == 0 ? 0 : seconds.getMax() - seconds.getMin());
    return span.toDays() > 300
        ? "d MMM uuuu"
        : span.toDays() > 3 ? "d MMM" : span.toMinutes() > 20 ? "d MMM HH:mm" : "d MMM HH:mm:ss";
  }

  private static String shortened(String name, int length) {
    return name.length() <= length ? name : name.substring(0, length - 1) + "…";
  }
}
