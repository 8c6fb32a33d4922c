package dev.varve.model.api.catalog;

import static java.util.stream.Collectors.joining;

import dev.varve.model.VarveException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The levels of a table's or a namespace's name. As text, one with a dot in it stands in backticks.
 */
public record TableName(List<String> levels) {
  public static final TableName ROOT = new TableName(List.of());

  private static final Pattern LEVEL =
      Pattern.compile("\\G(?:`((?:[^`]|``)++)`|([^.`]+))(?:\\.(?!$)|$)");

  public static TableName parse(String text) {
    List<String> levels = new ArrayList<>();
    int end = 0;
    for (Matcher level = LEVEL.matcher(text); level.find(); end = level.end()) {
      levels.add(level.group(1) == null ? level.group(2) : level.group(1).replace("``", "`"));
    }
    if (end < text.length()) {
      throw new VarveException(
          "\"" + text + "\" is not a table's name.",
          "Write namespace.table, with backticks around a part that has a dot in it.");
    }
    return new TableName(levels);
  }

  public TableName child(String level) {
    return new TableName(Stream.concat(levels.stream(), Stream.of(level)).toList());
  }

  public TableName parent() {
    return new TableName(levels.subList(0, levels.size() - 1));
  }

  public String last() {
    return levels.get(levels.size() - 1);
  }

  @Override
  public String toString() {
    return levels.stream()
        .map(
            level ->
                level.contains(".") || level.contains("`")
                    ? "`" + level.replace("`", "``") + "`"
                    : level)
        .collect(joining("."));
  }
}
