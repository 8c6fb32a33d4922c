package dev.varve.views;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import javafx.css.PseudoClass;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A day's work beside the repairs: profiles, groups, search and charts, by mouse and keys. */
class ExploringTest extends WindowTest {
  @BeforeEach
  void open() {
    drop(Sales.create(folder.resolve("t")).folder());
    eventually(() -> assertThat(cells()).startsWith("1000", "North", "0"));
  }

  @Test
  void aProfileFiltersAGroupOpensAndASearchMarksItsCells() {
    clickOn(
        onWindow(
            () -> labels(".column-name").get(1).getParent().getParent().lookup(".open-profile")));
    eventually(
        () ->
            assertThat(texts(".profile-value"))
                .containsExactly("(null)", "East", "North", "South"));
    clickOn(onWindow(() -> labels(".profile-value").get(3)));
    eventually(() -> assertThat(cells()).startsWith("1001", "South"));

    drag(cell(2)).dropTo(cell(5));
    eventually(() -> assertThat(text("#summary")).startsWith("Count 2   Sum 4000"));

    clickOn(".grid-filter .clear-filter");
    openMenuOf(onWindow(() -> labels(".grid-header .column-name").get(1)));
    choose("Group by");
    eventually(() -> assertThat(cells()).startsWith("East", "40", "40", "North"));
    doubleClickOn(cell(3));
    eventually(() -> assertThat(cells()).startsWith("1000", "North", "0", "1002"));

    push(KeyCode.CONTROL, KeyCode.F).write("2200").type(KeyCode.ENTER);
    eventually(
        () ->
            assertThat(labels(".grid-cell"))
                .filteredOn(
                    cell ->
                        cell.getPseudoClassStates().contains(PseudoClass.getPseudoClass("found")))
                .extracting(Labeled::getText)
                .containsExactly("22000"));
  }

  @Test
  void aLowWindowShowsFifteenRowsAndItsTimelineStillSlides() {
    Window window = lookup("#shell").query().getScene().getWindow();
    try {
      // 720 less a title bar.
      interact(
          () -> {
            window.setWidth(1280);
            window.setHeight(680);
          });
      eventually(() -> assertThat(lookup("#timeline").<Region>query().getHeight()).isLessThan(40));
      eventually(() -> assertThat(shell.current().get().grid().rowsInView()).isBetween(15, 19));

      clickOn(stop(0));
      eventually(() -> assertThat(text("#status")).startsWith("60 rows"));
      push(KeyCode.CONTROL, KeyCode.B);
      eventually(() -> assertThat(texts("#tables .entry-title")).isEmpty());
    } finally {
      interact(
          () -> {
            window.setWidth(1440);
            window.setHeight(880);
          });
    }
  }

  @Test
  void aResultIsDrawnWithAxesAndSavedAsAPicture() throws IOException {
    clickOn("#tab-sql");
    interact(
        () ->
            shell
                .console()
                .current()
                .get()
                .text()
                .set("SELECT region, count(*) AS orders FROM t GROUP BY 1"));
    clickOn("#run");
    eventually(() -> assertThat(cells()).hasSize(8));

    clickOn("#chart");
    eventually(
        () -> assertThat(texts(".axis-label")).containsExactlyInAnyOrder("region", "orders"));
    assertThat(lookup(".chart-plot-background").query().getParent().lookupAll(".chart-bar"))
        .hasSize(4);
    Path file = folder.resolve("chart.png");
    host.willChoose(file);
    clickOn("#save-chart");

    eventually(() -> assertThat(file).exists());
    assertThat(ImageIO.read(file.toFile()).getWidth()).isGreaterThan(2000);
  }
}
