package dev.varve.views.find;

import dev.varve.model.api.Table;
import dev.varve.model.ops.find.ColumnFigure;
import dev.varve.model.ops.find.Matches;
import dev.varve.model.ops.find.Measure;
import dev.varve.model.query.rows.AggregateException;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.views.common.RowSource;
import dev.varve.views.common.Texts;
import java.time.ZoneId;
import java.util.Locale;
import java.util.function.Function;

/**
 * What is measured at each snapshot.
 *
 * @param subject the figure in a sentence, such as "Matching rows"
 * @param boundSign goes before a value that is only a bound
 */
record Question(
    String subject,
    String chartLabel,
    boolean isCount,
    String boundSign,
    Function<Table, Measure> measure) {
  /** The condition is in the names of this schema, or of any other on the branch. */
  static Question matches(String condition, Schema schema, String branch, ZoneId zone) {
    return new Question(
        Texts.of("find.matches"),
        Texts.of("find.matchesChart"),
        true,
        "",
        table -> {
          try {
            return new Matches(Matches.parse(condition, schema, table, branch), zone);
          } catch (AggregateException aggregate) {
            throw aggregate.advising(
                Texts.of(aggregate.isWindow() ? "find.windowAdvice" : "find.aggregateAdvice"));
          }
        });
  }

  static Question figure(Field column, ColumnFigure figure, RowSource rows) {
    return new Question(
        Texts.of("find.figureOf", nameOf(figure), column.name(), rows.condition()).strip(),
        nameOf(figure).toLowerCase(Locale.ROOT).split(" ", -1)[0],
        figure.isCount(),
        figure == ColumnFigure.MIN ? "≥ " : "≤ ",
        table -> figure.of(column, rows.filter(), rows.zone()));
  }

  static String nameOf(ColumnFigure figure) {
    return switch (figure) {
      case NULLS -> Texts.of("find.nulls");
      case MIN -> Texts.of("find.min");
      case MAX -> Texts.of("find.max");
      case SUM -> Texts.of("find.sum");
      case DUPLICATES -> Texts.of("find.duplicates");
    };
  }
}
