package dev.varve.views.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.views.Bench;
import dev.varve.views.console.ScriptViewModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultChartViewModelTest {
  private final Bench bench = new Bench();
  private final ScriptViewModel script = bench.shell().console().current().get();
  private final ResultChartViewModel chart = script.run().chart();
  private final Supplier<Optional<ChartData>> data = Bench.watch(chart.data());

  @AfterEach
  void close() {
    bench.shell().stop();
    bench.settle();
  }

  @Test
  void daysMakeALineForEachRegionWithoutTheNulls() {
    draw(
        "FROM (VALUES (DATE '2026-01-03', 'N', 5), (DATE '2026-01-01', 'N', 7), (DATE '2026-01-01',"
            + " 'S', 1), (DATE '2026-01-02', 'S', NULL)) v(day, region, total)");

    ChartData drawn = data.get().orElseThrow();
    assertThat(drawn.kind()).isEqualTo(ChartData.Kind.LINE);
    assertThat(drawn.lines().get(0).points())
        .extracting(ChartData.Point::text)
        .containsExactly("2026-01-01\nN: 7", "2026-01-03\nN: 5");
    assertThat(drawn.lines()).hasSize(2);
    assertThat(chart.message().getValue()).endsWith("1 value.");
    TimeTicks ticks = TimeTicks.over(drawn);
    assertThat(List.of(ticks.label(ticks.from()), ticks.label(ticks.to())))
        .containsExactly("1 Jan 2026", "3 Jan 2026");

    bench.pick(chart.splitChoices(), "region");
    assertThat(data.get()).isEmpty();
    assertThat(chart.message().getValue()).startsWith("More than one row has day = 2026-01-01");
  }

  @Test
  void textMakesBarsInTheOrderOfTheRowsUnderTheFilter() {
    draw("FROM (VALUES ('z', 1, 10), ('a', 2, 20), ('m', 3, 30)) v(name, few, many)");
    script.run().rows().grid().query().filterBy("few < 3");
    bench.pick(chart.yChoices(), "many");

    assertThat(data.get().orElseThrow().categories()).containsExactly("z", "a");
    assertThat(data.get().orElseThrow().lines())
        .extracting(ChartData.Line::name)
        .containsExactly("few", "many");
  }

  @Test
  void everySeriesHasASlotInEveryCategoryAndLongLabelsStayApart() {
    draw(
        "FROM (VALUES ('a long name 1 with the same end', 'x', 1), ('a long name 2 with the same"
            + " end', 'y', 2)) v(k, s, n)");
    ChartData drawn = data.get().orElseThrow();

    assertThat(drawn.withEverySlot().lines().get(1).points())
        .extracting(ChartData.Point::y)
        .containsExactly(0.0, 2.0);
    assertThat(drawn.axisLabels().values())
        .doesNotHaveDuplicates()
        .allMatch(label -> label.startsWith("a long n…ame end"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT range, 1 FROM range(5001)|at most 5,000 rows",
        "SELECT range::VARCHAR, 1 FROM range(201)|at most 200 categories",
        "SELECT 1|needs a first column"
      })
  void whatCannotBeDrawnWholeIsRefused(String sql, String why) {
    draw(sql);

    assertThat(data.get()).isEmpty();
    assertThat(chart.message().getValue()).contains(why);
  }

  @Test
  void aPictureIsSavedAsPng(@TempDir Path folder) throws IOException {
    bench.willChoose(folder.resolve("chart.png"));

    chart.savePicture(2, 1, new int[] {0xFF112233, 0xFF445566});
    bench.settle();

    assertThat(ImageIO.read(folder.resolve("chart.png").toFile()).getRGB(1, 0))
        .isEqualTo(0xFF445566);
  }

  private void draw(String sql) {
    chart.shown().set(true);
    script.text().set(sql);
    script.run(0, 0);
    bench.settle();
  }
}
