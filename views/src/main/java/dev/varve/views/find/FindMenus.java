package dev.varve.views.find;

import dev.varve.model.ops.diff.Keys;
import dev.varve.model.ops.find.ColumnFigure;
import dev.varve.model.query.rows.CellCondition;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.views.common.Action;
import dev.varve.views.common.Texts;
import dev.varve.views.grid.ConditionTexts;
import dev.varve.views.grid.ExtraMenus;
import dev.varve.views.grid.GridViewModel;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a cell and a header offer to follow over time. */
public record FindMenus(
    FindViewModel find,
    GridViewModel grid,
    Supplier<Optional<Set<Integer>>> chosenKey,
    BiConsumer<List<Field>, List<@Nullable Object>> showHistory)
    implements ExtraMenus {
  @Override
  public List<Action> forCell(GridViewModel.Cell cell) {
    Schema schema = grid.schema();
    List<Action> conditions =
        CellCondition.offeredFor(cell.value()).stream()
            .map(
                condition ->
                    Action.of(
                        ConditionTexts.of(condition, cell, grid.context().zone()),
                        () -> find.find(condition.sql(schema, cell.column(), cell.value()))))
            .toList();
    Set<Integer> ids =
        Stream.of(
                chosenKey.get().orElse(Set.of()),
                schema.keyIds(),
                Keys.suggested(schema, schema).map(column -> Set.of(column.id())).orElse(Set.of()))
            .filter(key -> !key.isEmpty() && Keys.isUsable(key, schema, schema))
            .findFirst()
            .orElse(Set.of(cell.column().id()));
    List<Field> key =
        schema.columns().stream().filter(column -> ids.contains(column.id())).toList();
    if (!ids.stream().allMatch(id -> grid.hasBeside(cell, id))) {
      return List.of(Action.submenu(Texts.of("find.title"), conditions));
    }
    List<@Nullable Object> values =
        key.stream().map(column -> grid.valueBeside(cell, column.id())).toList();
    return List.of(
        Action.submenu(Texts.of("find.title"), conditions),
        Action.of(
            Texts.of("find.rowHistory", Keys.names(ids, schema)),
            () -> showHistory.accept(key, values)));
  }

  @Override
  public List<Action> forHeader(Field column) {
    return Arrays.stream(ColumnFigure.values())
        .filter(figure -> figure.appliesTo(column.type()))
        .map(
            figure ->
                Action.of(
                    Texts.of("find.overTime", Question.nameOf(figure)),
                    () -> find.follow(column, figure)))
        .toList();
  }
}
