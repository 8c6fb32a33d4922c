package dev.varve.app.settings;

/** The switches of the View menu. */
public record Look(boolean localTime, boolean dark, boolean thousands) {
  public Look withLocalTime(boolean on) {
    return new Look(on, dark, thousands);
  }

  public Look withDark(boolean on) {
    return new Look(localTime, on, thousands);
  }

  public Look withThousands(boolean on) {
    return new Look(localTime, dark, on);
  }
}
