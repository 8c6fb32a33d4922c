package dev.varve.views.profile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.varve.model.Words;
import dev.varve.model.api.scan.Count;
import dev.varve.model.ops.profile.ColumnProfile;
import dev.varve.model.types.Field;
import dev.varve.views.chart.Bars;
import dev.varve.views.common.Figures;
import dev.varve.views.common.Texts;
import dev.varve.views.common.ValueTexts;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Profiles in words and bars.
 *
 * @param sides one profile, or those of A and B with the same bins and top values
 * @param shown has the type of the bins' bounds and the top values
 * @param pick takes the filter of a bar that is clicked
 */
record ProfileTexts(
    List<ColumnProfile> sides, Field shown, ZoneId zone, Optional<Consumer<String>> pick) {
  private record Counted(String label, List<Long> counts, String filter) {}

  static ProfileTexts of(ColumnProfile profile, ZoneId zone, Optional<Consumer<String>> pick) {
    return new ProfileTexts(List.of(profile), profile.column(), zone, pick);
  }

  /**
   * @param comparable false if the sides' values have nothing to share an axis by
   */
  SmallProfile small(boolean comparable) {
    Bars histogram = comparable ? histogram() : Bars.NONE;
    return new SmallProfile(
        each(side -> Figures.share(side.nulls(), side.rows())),
        each(ProfileTexts::distinct),
        (each(side -> extreme(side, side.min())) + "\n" + each(side -> extreme(side, side.max())))
            .strip(),
        comparable && histogram.bars().isEmpty() ? commonest() : histogram);
  }

  Bars histogram() {
    if (sides.stream().map(ColumnProfile::histogram).anyMatch(Objects::isNull)
        || bins(sides.get(0)).isEmpty()) {
      return Bars.NONE;
    }
    List<ColumnProfile.Bin> bins = bins(sides.get(0));
    return bars(
        IntStream.range(0, bins.size())
            .mapToObj(
                i ->
                    new Counted(
                        Texts.of(
                            bins.get(i).includesTo() ? "profile.binTo" : "profile.binBelow",
                            value(bins.get(i).from()),
                            value(bins.get(i).to())),
                        sides.stream().map(side -> bins(side).get(i).count()).toList(),
                        bins.get(i).filter()))
            .toList(),
        bound(bins.get(0).from()),
        bound(bins.get(bins.size() - 1).to()));
  }

  String value(Object value) {
    return value.equals("") ? "''" : ValueTexts.line(shown, value, zone);
  }

  static String distinct(ColumnProfile profile) {
    Count distinct = profile.distinct();
    return distinct == null ? "" : (distinct.exact() ? "" : "≈ ") + Words.number(distinct.value());
  }

  private Bars commonest() {
    List<ColumnProfile.Frequency> top = sides.get(0).top();
    return top.isEmpty()
        ? Bars.NONE
        : bars(
            IntStream.range(0, top.size())
                .mapToObj(
                    i ->
                        new Counted(
                            value(top.get(i).value()),
                            sides.stream().map(side -> side.top().get(i).count()).toList(),
                            top.get(i).filter()))
                .toList(),
            value(top.get(0).value()),
            top.size() == 1 ? "" : value(top.get(top.size() - 1).value()));
  }

  /** Heights are shares of each side's rows, so that sides of different sizes compare. */
  private Bars bars(List<Counted> counted, String first, String last) {
    double tallest =
        counted.stream().flatMap(bar -> shares(bar).stream()).max(Double::compare).orElse(0.0);
    long most = counted.stream().mapToLong(bar -> bar.counts().get(0)).max().orElse(0);
    return new Bars(
        counted.stream()
            .map(
                bar ->
                    new Bars.Bar(
                        shares(bar).stream()
                            .map(share -> tallest == 0 ? 0 : share / tallest)
                            .toList(),
                        hover(bar),
                        pick.map(take -> () -> take.accept(bar.filter()))))
            .toList(),
        first,
        last,
        sides.size() == 1
            ? Figures.brief((double) most)
            : Figures.share(Math.round(tallest * 1e6), 1_000_000));
  }

  private List<Double> shares(Counted bar) {
    return IntStream.range(0, sides.size())
        .mapToObj(i -> (double) bar.counts().get(i) / (double) Math.max(1, sides.get(i).rows()))
        .toList();
  }

  private String hover(Counted bar) {
    return bar.label()
        + IntStream.range(0, sides.size())
            .mapToObj(
                i ->
                    "\n"
                        + (sides.size() == 1 ? "" : i == 0 ? "A: " : "B: ")
                        + Texts.count(bar.counts().get(i), "row")
                        + " ("
                        + Figures.share(bar.counts().get(i), sides.get(i).rows())
                        + ")")
            .collect(joining());
  }

  /** A time as short as an axis needs: hovering has the rest. */
  private String bound(Object value) {
    return value instanceof Temporal
        ? value(value).replaceFirst("(:00)?( UTC| [+-]\\d\\d:\\d\\d)?$", "").replace(" 00:00", "")
        : value(value);
  }

  private String extreme(ColumnProfile side, @Nullable Object value) {
    return value == null ? "" : ValueTexts.line(side.column(), value, zone);
  }

  private String each(Function<ColumnProfile, String> figure) {
    return sides.stream().map(figure).distinct().collect(joining(" → "));
  }

  private static List<ColumnProfile.Bin> bins(ColumnProfile profile) {
    return requireNonNull(profile.histogram()).bins();
  }
}
