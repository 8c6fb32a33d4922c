package dev.varve.model.format.iceberg.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.api.scan.Condition;
import dev.varve.model.format.iceberg.metadata.IcebergRecords;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.ManifestEvaluator;
import org.apache.iceberg.expressions.Projections;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has the library carry a condition through each spec's transforms, to rule out manifests and
 * files.
 */
final class PartitionFilters {
  private static final Logger LOG = LoggerFactory.getLogger(PartitionFilters.class);
  private static final int LAST_YEAR = 9999;

  private record Filter(ManifestEvaluator manifests, Evaluator files) {}

  private final Cache<Condition, Map<Integer, Optional<Filter>>> filters =
      Caffeine.newBuilder().weakKeys().maximumSize(8).executor(Runnable::run).build();

  boolean mayHold(Condition condition, PartitionSpec spec, ManifestFile manifest) {
    return test(condition, spec, filter -> filter.manifests().eval(manifest));
  }

  boolean mayHold(Condition condition, PartitionSpec spec, DataFile file) {
    return test(condition, spec, filter -> filter.files().eval(file.partition()));
  }

  private boolean test(Condition condition, PartitionSpec spec, Predicate<Filter> test) {
    try {
      return spec.isUnpartitioned()
          || filters
              .get(condition, unused -> new ConcurrentHashMap<>())
              .computeIfAbsent(spec.specId(), unused -> filter(condition, spec))
              .map(test::test)
              .orElse(true);
    } catch (RuntimeException ofAnOlderType) {
      return true;
    }
  }

  private static Optional<Filter> filter(Condition condition, PartitionSpec spec) {
    try {
      Expression onPartitions = Projections.inclusive(spec).project(translate(condition, spec));
      return Optional.of(
          new Filter(
              ManifestEvaluator.forPartitionFilter(onPartitions, spec, true),
              new Evaluator(spec.partitionType(), onPartitions)));
    } catch (RuntimeException e) {
      LOG.debug("A condition cannot be projected onto {}", spec, e);
      return Optional.empty();
    }
  }

  private static Expression translate(Condition condition, PartitionSpec spec) {
    if (condition instanceof Condition.And all) {
      return all.parts().stream()
          .map(part -> translate(part, spec))
          .reduce(Expressions.alwaysTrue(), Expressions::and);
    }
    if (condition instanceof Condition.Or any) {
      return any.parts().stream()
          .map(part -> translate(part, spec))
          .reduce(Expressions.alwaysFalse(), Expressions::or);
    }
    if (condition instanceof Condition.IsNull test) {
      return on(test.column(), spec, Expressions::isNull);
    }
    if (condition instanceof Condition.NotNull test) {
      return on(test.column(), spec, Expressions::notNull);
    }
    Condition.Comparison comparison = (Condition.Comparison) condition;
    if (!isComparedAlike(comparison.column().type(), comparison.value())) {
      return Expressions.alwaysTrue();
    }
    Expression.Operation operation =
        switch (comparison.operator()) {
          case LESS -> Expression.Operation.LT;
          case AT_MOST -> Expression.Operation.LT_EQ;
          case EQUAL -> Expression.Operation.EQ;
          case AT_LEAST -> Expression.Operation.GT_EQ;
          case GREATER -> Expression.Operation.GT;
        };
    return on(
        comparison.column(),
        spec,
        name ->
            Expressions.predicate(
                operation,
                name,
                IcebergRecords.internal(spec.schema().findType(name), comparison.value())));
  }

  private static Expression on(
      Field column, PartitionSpec spec, Function<String, Expression> test) {
    return spec.getFieldsBySourceId(column.id()).isEmpty()
        ? Expressions.alwaysTrue()
        : test.apply(spec.schema().findColumnName(column.id()));
  }

  /**
   * The library sets NaN and -0.0 apart, takes a number for microseconds, and its transforms
   * overflow in far years.
   */
  private static boolean isComparedAlike(DataType type, Object value) {
    Object local = value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value;
    return !type.isFloating()
        && !(type instanceof DataType.Timestamp time && time.nanos())
        && !(local instanceof Temporal day && Math.abs(day.get(ChronoField.YEAR)) > LAST_YEAR);
  }
}
