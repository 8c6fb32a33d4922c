package dev.varve.views.common;

import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import java.time.ZoneId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table's values as the window writes them, null included. */
public final class ValueTexts {
  /** Numbers that name something, where a separator would mislead. */
  private static final Pattern ID_LIKE =
      Pattern.compile(
          "(?i:(.*[_"
              + " .-])?(u?u?id|key|sku|no|nr|num|number|code|zip|zipcode|postcode|year|phone|ean|isbn|version|snapshot))"
              + "|.*[a-z](Id|ID|Key|No|Number|Code|Zip|Year|Phone)");

  private static final Pattern PLAIN_NUMBER = Pattern.compile("(-?)(\\d{4,})(\\.\\d+)?");

  private ValueTexts() {}

  public static String line(Field column, @Nullable Object value, ZoneId zone) {
    return value == null ? Texts.of("common.null") : ValueText.line(column.type(), value, zone);
  }

  public static boolean isIdLike(Field column) {
    return ID_LIKE.matcher(column.name()).matches();
  }

  /** "1234.5" as "1,234.5". Any other text stays as it is. */
  public static String grouped(String number) {
    Matcher parts = PLAIN_NUMBER.matcher(number);
    if (!parts.matches()) {
      return number;
    }
    StringBuilder digits = new StringBuilder(number);
    for (int at = parts.end(2) - 3; at > parts.start(2); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }
}
