package dev.varve.views.shell;

import dev.varve.views.common.PaneSize;
import dev.varve.views.common.PaneViewModel;
import dev.varve.views.common.Preferences;

/** How the window's room is shared between the sidebar, the timeline and the rows. */
public final class RoomViewModel {
  /** Below this, an unfolded timeline would leave the grid fewer than fifteen rows. */
  private static final double LEAST_HEIGHT_UNFOLDED = 780;

  private static final double CHART_HEIGHT = 40;
  private static final double SIDEBAR_WIDTH = 268;
  private static final double LETTER = 7.5;

  private final PaneViewModel timeline;
  private final PaneViewModel sidebar;

  RoomViewModel(Preferences preferences) {
    this.timeline = new PaneViewModel(preferences.timeline(), 32, 240);
    this.sidebar = new PaneViewModel(preferences.sidebar(), 180, 560);
  }

  public PaneViewModel timeline() {
    return timeline;
  }

  public PaneViewModel sidebar() {
    return sidebar;
  }

  /**
   * @param letters of the longest name among the open tables
   */
  public void suit(double width, double height, int letters) {
    timeline.suit(new PaneSize(CHART_HEIGHT, height > 0 && height < LEAST_HEIGHT_UNFOLDED));
    double usual = Math.min(SIDEBAR_WIDTH, width * 0.21);
    sidebar.suit(
        new PaneSize(Math.max(usual, Math.min(width * 0.28, 76 + LETTER * letters)), false));
  }
}
