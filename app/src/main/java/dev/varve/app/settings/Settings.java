package dev.varve.app.settings;

import dev.varve.views.common.Preferences;
import java.nio.file.Path;
import java.util.List;

/**
 * @param recent the tables opened last, newest first
 */
public record Settings(List<Path> recent, boolean localTime, boolean dark) {
  public Settings withRecent(Path table) {
    return new Settings(Preferences.withNewest(table, recent), localTime, dark);
  }
}
