package dev.varve.app.settings;

import dev.varve.views.common.Preferences;
import java.util.List;

/**
 * @param recent the addresses of the tables opened last, newest first
 */
public record Settings(List<String> recent, boolean localTime, boolean dark, Workspace workspace) {
  public Settings withRecent(String table) {
    return new Settings(Preferences.withNewest(table, recent), localTime, dark, workspace);
  }

  public Settings withLocalTime(boolean local) {
    return new Settings(recent, local, dark, workspace);
  }

  public Settings withDark(boolean isDark) {
    return new Settings(recent, localTime, isDark, workspace);
  }

  public Settings withDesk(Workspace left) {
    return new Settings(recent, localTime, dark, left.after(workspace));
  }
}
