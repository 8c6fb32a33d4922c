package dev.varve.app.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.types.Field;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "schema", description = "Show the columns, now or as they were.")
final class SchemaCommand extends TableCommand {
  @Mixin private AtOptions at;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  void run(Terminal terminal) {
    Selector selector = at.selector(this);
    Version version = resolve(open(), selector);
    List<Field> columns = version.schema().columns();
    if (json) {
      ObjectNode schema = Json.object().put("snapshot", Json.id(version.snapshot()));
      ArrayNode array = schema.putArray("columns");
      for (Field column : columns) {
        ObjectNode entry =
            array
                .addObject()
                .put("name", column.name())
                .put("type", column.type().name())
                .put("nullable", column.nullable());
        column.formatId().ifPresent(id -> entry.put("id", id));
      }
      terminal.json(schema);
      return;
    }
    TextTable lines =
        new TextTable(
            terminal,
            List.of("id", "column", "type", "nullable", "comment"),
            column -> column == 0);
    columns.forEach(
        column ->
            lines.add(
                List.of(
                    column.formatId().isPresent() ? String.valueOf(column.id()) : "",
                    column.name(),
                    column.type().name(),
                    column.nullable() ? "yes" : "no",
                    requireNonNullElse(column.comment(), ""))));
    lines.finish();
  }
}
