package dev.varve.model;

import static java.util.Objects.requireNonNullElse;

/** Which Varve this is. */
public final class Release {
  private Release() {}

  public static String version() {
    return requireNonNullElse(
        Release.class.getPackage().getImplementationVersion(), "(unpackaged)");
  }
}
