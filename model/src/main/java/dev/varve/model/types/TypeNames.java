package dev.varve.model.types;

import java.util.Map;

/** Formats have different names for one type, and one name for different types. */
final class TypeNames {
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "tinyint", "byte",
          "smallint", "short",
          "integer", "int",
          "bigint", "long",
          "bytes", "binary",
          "time(6)", "time");

  private TypeNames() {}

  /** A flat type, under a name that equals the other's exactly if both mean the same. */
  static DataType beside(DataType own, DataType other) {
    if (own instanceof DataType.Timestamp time && other instanceof DataType.Timestamp like) {
      if (time.zoned() == like.zoned() && digits(time) == digits(like)) {
        return other;
      }
      // Delta's "timestamp" is an instant, and Iceberg's is not.
      return own.name().equals(other.name())
          ? new DataType.Timestamp(
              own.name() + (time.zoned() ? " with" : " without") + " time zone",
              time.zoned(),
              time.nanos())
          : own;
    }
    return own instanceof DataType.Simple simple
            && other.is(simple.kind())
            && usual(own).equals(usual(other))
        ? other
        : own;
  }

  private static int digits(DataType.Timestamp time) {
    String declared = time.name().replaceAll("\\D", "");
    return declared.isEmpty() ? time.fractionDigits() : Integer.parseInt(declared);
  }

  private static String usual(DataType type) {
    return SYNONYMS.getOrDefault(type.name(), type.name());
  }
}
