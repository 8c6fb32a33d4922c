package dev.varve.views.common;

import java.util.Locale;
import java.util.ResourceBundle;

/** The window's wording, from texts.properties. */
public final class Texts {
  static final ResourceBundle BUNDLE =
      ResourceBundle.getBundle("dev.varve.views.texts", Locale.ROOT);

  private Texts() {}

  public static String of(String key, Object... values) {
    return String.format(Locale.ROOT, BUNDLE.getString(key), values);
  }
}
