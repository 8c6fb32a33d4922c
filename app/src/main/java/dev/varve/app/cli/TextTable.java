package dev.varve.app.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Lines of cells in aligned columns. */
final class TextTable {
  /** The widths come from the first lines, so that any number of them can stream. */
  static final int MEASURED_LINES = 500;

  private final Terminal terminal;
  private final IntPredicate alignsRight;
  private final int[] widths;
  private final List<List<String>> pending = new ArrayList<>();
  private long lines;

  TextTable(Terminal terminal, List<String> header, IntPredicate alignsRight) {
    this.terminal = terminal;
    this.alignsRight = alignsRight;
    this.widths = new int[header.size()];
    add(header);
  }

  void add(List<String> texts) {
    List<String> cells = texts.stream().map(Terminal::visible).toList();
    pending.add(cells);
    if (lines++ >= MEASURED_LINES) {
      finish();
      return;
    }
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(60, width(cells.get(i))));
    }
  }

  void finish() {
    for (List<String> cells : pending) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(Math.max(0, widths[i] - width(cells.get(i))));
        line.append(i == 0 ? "" : "  ")
            .append(
                alignsRight.test(i)
                    ? padding + cells.get(i)
                    : cells.get(i) + (i < widths.length - 1 ? padding : ""));
      }
      terminal.line(
          cells.get(cells.size() - 1).isEmpty()
              ? line.toString().stripTrailing()
              : line.toString());
    }
    pending.clear();
  }

  /** Near enough for a terminal: East Asian scripts and emoji take two cells. */
  private static int width(String text) {
    return text.codePoints()
        .map(
            c ->
                (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60) || c >= 0x1F300
                    ? 2
                    : 1)
        .sum();
  }
}
