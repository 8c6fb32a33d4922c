package dev.varve.views.common;

/** The view model of a dialog that covers a table's page. */
public interface Sheet {}
