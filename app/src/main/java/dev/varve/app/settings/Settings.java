package dev.varve.app.settings;

import dev.varve.views.common.Preferences;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * @param recent the addresses of the tables opened last, newest first
 */
public record Settings(List<String> recent, Look look, Workspace workspace) {
  public Settings withRecent(String table) {
    return new Settings(Preferences.withNewest(table, recent), look, workspace);
  }

  public Settings withLook(UnaryOperator<Look> change) {
    return new Settings(recent, change.apply(look), workspace);
  }

  public Settings withDesk(Workspace left) {
    return new Settings(recent, look, left.after(workspace));
  }
}
