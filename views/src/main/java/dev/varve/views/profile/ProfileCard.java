package dev.varve.views.profile;

import dev.varve.model.Words;
import dev.varve.model.ops.profile.ColumnProfile;
import dev.varve.views.chart.Bars;
import dev.varve.views.common.Action;
import dev.varve.views.common.Figures;
import dev.varve.views.common.Texts;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * All of one column's profile, in words.
 *
 * @param note which figures are approximate; empty if none is
 */
public record ProfileCard(
    List<ProfileCard.Fact> facts, Bars histogram, List<ProfileCard.Value> values, String note) {
  static final ProfileCard NONE = new ProfileCard(List.of(), Bars.NONE, List.of(), "");

  public record Fact(String name, String value) {}

  /**
   * @param length from 0 to 1
   * @param pick keeps only its rows
   */
  public record Value(String count, double length, Action pick) {}

  static ProfileCard of(ColumnProfile profile, ZoneId zone, Consumer<String> pick) {
    ProfileTexts texts = ProfileTexts.of(profile, zone, Optional.of(pick));
    return new ProfileCard(
        facts(profile, texts), texts.histogram(), values(profile, texts, pick), note(profile));
  }

  private static List<Fact> facts(ColumnProfile profile, ProfileTexts texts) {
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact(Texts.of("profile.rows"), Words.number(profile.rows())));
    facts.add(new Fact(Texts.of("profile.nulls"), counted(profile.nulls(), profile)));
    if (profile.distinct() != null) {
      facts.add(new Fact(Texts.of("profile.distinct"), ProfileTexts.distinct(profile)));
    }
    Optional.ofNullable(profile.min())
        .ifPresent(min -> facts.add(new Fact(Texts.of("find.min"), texts.value(min))));
    ColumnProfile.Quartiles quartiles = profile.quartiles();
    if (quartiles != null) {
      String about = quartiles.exact() ? "" : "≈ ";
      facts.add(new Fact(Texts.of("profile.lower"), about + texts.value(quartiles.lower())));
      facts.add(new Fact(Texts.of("profile.median"), about + texts.value(quartiles.median())));
      facts.add(new Fact(Texts.of("profile.upper"), about + texts.value(quartiles.upper())));
    }
    Optional.ofNullable(profile.max())
        .ifPresent(max -> facts.add(new Fact(Texts.of("find.max"), texts.value(max))));
    return facts;
  }

  /** The commonest, and those that no bar has: null, NaN and the infinities. */
  private static List<Value> values(
      ColumnProfile profile, ProfileTexts texts, Consumer<String> pick) {
    List<ColumnProfile.Frequency> listed =
        Stream.concat(
                profile.top().stream(),
                Stream.ofNullable(profile.histogram())
                    .flatMap(histogram -> histogram.notFinite().stream()))
            .distinct()
            .toList();
    double most =
        (double)
            Math.max(
                profile.nulls(),
                listed.stream().mapToLong(ColumnProfile.Frequency::count).max().orElse(1));
    List<Value> values = new ArrayList<>();
    if (profile.nulls() > 0) {
      values.add(
          new Value(
              counted(profile.nulls(), profile),
              (double) profile.nulls() / most,
              Action.of(Texts.of("profile.null"), () -> pick.accept(profile.nullFilter()))));
    }
    listed.forEach(
        found ->
            values.add(
                new Value(
                    counted(found.count(), profile),
                    (double) found.count() / most,
                    Action.of(texts.value(found.value()), () -> pick.accept(found.filter())))));
    return values;
  }

  private static String note(ColumnProfile profile) {
    return profile.isExact()
        ? ""
        : Texts.of(profile.topExact() ? "profile.approximate" : "profile.sampled");
  }

  private static String counted(long rows, ColumnProfile profile) {
    return Words.number(rows) + " (" + Figures.share(rows, profile.rows()) + ")";
  }
}
