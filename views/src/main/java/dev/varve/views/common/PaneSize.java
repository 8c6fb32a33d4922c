package dev.varve.views.common;

/** How the user left a pane. */
public record PaneSize(double pixels, boolean folded) {}
