package dev.varve.views.common;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** What the window remembers between runs. Whoever creates it loads and saves it. */
public record Preferences(
    ObservableList<Path> recent, BooleanProperty localTime, BooleanProperty dark) {
  private static final int MOST_RECENT = 10;

  public static Preferences defaults() {
    return new Preferences(
        FXCollections.observableArrayList(),
        new SimpleBooleanProperty(),
        new SimpleBooleanProperty());
  }

  public void opened(Path table) {
    recent.setAll(withNewest(table, recent));
  }

  public static List<Path> withNewest(Path table, List<Path> recent) {
    return Stream.concat(Stream.of(table), recent.stream()).distinct().limit(MOST_RECENT).toList();
  }
}
