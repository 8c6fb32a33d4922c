package dev.varve.views.common;

import dev.varve.model.Words;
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

  /** "1 row", "1,204 rows". The bundle has each noun's singular and plural, with a bar between. */
  public static String count(long value, String noun) {
    return of("count." + noun, Words.number(value)).split("\\|", -1)[value == 1 ? 0 : 1];
  }
}
