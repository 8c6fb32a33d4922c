package dev.varve.views.welcome;

import java.util.List;

/** What the welcome page can start. */
public interface Opener {
  void chooseFolder();

  void openSamples();

  void askForAddress();

  void connect();

  void open(List<String> addresses);

  void showSql();

  /** What to call the table at an address. */
  String nameOf(String address);
}
