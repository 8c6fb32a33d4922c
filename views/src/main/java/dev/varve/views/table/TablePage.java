package dev.varve.views.table;

import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.table.Ref;
import dev.varve.model.catalog.NearbyCatalog;
import dev.varve.views.common.ActionMenus;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import dev.varve.views.compare.CompareView;
import dev.varve.views.console.ConsoleView;
import dev.varve.views.console.ConsoleViewModel;
import dev.varve.views.find.FindBar;
import dev.varve.views.grid.GridView;
import dev.varve.views.schema.SchemaView;
import dev.varve.views.snapshot.SnapshotView;
import dev.varve.views.timeline.TimelineTools;
import dev.varve.views.timeline.TimelineView;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The page of one open table. */
public final class TablePage extends VBox {
  private static final PseudoClass ROLLED_BACK = PseudoClass.getPseudoClass("rolled-back");

  private static final double LEAST_SUBTITLE_WIDTH = 90;
  private static final double LEAST_HEIGHT_FOR_BOTH = 700;
  private static final double LEAST_WIDTH_FOR_WORDS = 910;

  private final OpenTable model;
  private final TimelineView timeline;
  private final FindBar findBar;
  private final Map<OpenTable.Tab, ToggleButton> tabButtons = new EnumMap<>(OpenTable.Tab.class);
  private final Map<OpenTable.Tab, Node> pages = new EnumMap<>(OpenTable.Tab.class);

  @FXML private HBox header;
  @FXML private Label name;
  @FXML private Label subtitle;
  @FXML private Hyperlink guards;
  @FXML private Button finish;
  @FXML private Button makeSafe;
  @FXML private Button rollBack;
  @FXML private Node noticeStrip;
  @FXML private Label notices;
  @FXML private Button throughCatalog;
  @FXML private HBox tabs;
  @FXML private Node banner;
  @FXML private Label bannerText;
  @FXML private Hyperlink bannerOffer;
  @FXML private StackPane content;
  @FXML private Label status;
  @FXML private Label snapshotId;

  private final ConsoleViewModel console;
  @FXML private Button revert;
  @FXML private Node recovery;
  @FXML private Label affected;
  @FXML private Button allow;
  @FXML private MenuButton refs;
  @FXML private MenuButton copySql;

  public TablePage(OpenTable model, ConsoleViewModel console, Consumer<NearbyCatalog> goThrough) {
    this.model = model;
    this.console = console;
    this.timeline = new TimelineView(model.timeline(), model.actions()::forStop);
    this.findBar = new FindBar(model.find());
    Views.load(this);
    header.getChildren().add(1, new TimelineTools(model.timeline()));
    getChildren().addAll(getChildren().indexOf(tabs), List.of(findBar, timeline));
    bannerText.setTooltip(new Tooltip());
    bannerText.getTooltip().textProperty().bind(bannerText.textProperty());
    name.setText(model.table().info().title());
    subtitle.visibleProperty().bind(subtitle.widthProperty().greaterThan(LEAST_SUBTITLE_WIDTH));
    name.setTooltip(new Tooltip(model.address()));
    throughCatalog.setOnAction(event -> model.recovery().nearbyCatalog().ifPresent(goThrough));
    Arrays.stream(OpenTable.Tab.values()).forEach(this::addTab);
    ActionMenus.fill(refs, model.actions()::forRefs);
    ActionMenus.fill(copySql, () -> model.actions().forCopying(console));
    shrinkToIcon(copySql, Feather.COPY);
    shrinkToIcon(refs, Feather.GIT_BRANCH);
    Views.show(refs, model.table().info().hasBranches());
    model.changed().listen(this::refresh);
    heightProperty().addListener((property, was, is) -> makeRoomForSql());
    model.grid().changed().listen(() -> status.setText(model.status()));
    refresh();
  }

  /** So that the arrow keys scrub at once, or typing goes into the SQL. */
  public void takeFocus() {
    (model.tab().get() == OpenTable.Tab.SQL ? content.getChildren().get(0) : timeline)
        .requestFocus();
  }

  @FXML
  void rollBack() {
    model.previewRollback();
  }

  @FXML
  void revert() {
    model.actions().previewRevert();
  }

  @FXML
  void allow() {
    model.recovery().allow();
  }

  public void focusTimeline() {
    if (!timeline.isVisible()) {
      model.tab().set(OpenTable.Tab.ROWS);
    }
    timeline.focusByKey();
  }

  /** The first control with that style in the tab in view, or failing that among the rows. */
  public void focus(String selector) {
    if (content.lookup(selector) == null) {
      model.tab().set(OpenTable.Tab.ROWS);
    }
    Optional.ofNullable(content.lookup(selector)).ifPresent(Node::requestFocus);
  }

  @FXML
  public void findWhen() {
    findBar.open();
  }

  @FXML
  void finish() {
    model.offerToFinish();
  }

  @FXML
  void showGuards() {
    model.showGuards();
  }

  @FXML
  void takeOffer() {
    model.takeOffer();
  }

  private void shrinkToIcon(MenuButton button, Feather icon) {
    button.setGraphic(new FontIcon(icon));
    button
        .contentDisplayProperty()
        .bind(
            widthProperty()
                .map(
                    width ->
                        width.doubleValue() < LEAST_WIDTH_FOR_WORDS
                            ? ContentDisplay.GRAPHIC_ONLY
                            : ContentDisplay.TEXT_ONLY));
  }

  /** The slider does not apply there, and in a low window it would leave the result no rows. */
  private void makeRoomForSql() {
    Views.show(
        timeline, model.tab().get() != OpenTable.Tab.SQL || getHeight() >= LEAST_HEIGHT_FOR_BOTH);
  }

  private void addTab(OpenTable.Tab tab) {
    ToggleButton button =
        new ToggleButton(
            switch (tab) {
              case ROWS -> Texts.of("table.rows");
              case SCHEMA -> Texts.of("table.schema");
              case COMPARE -> Texts.of("table.compare");
              case SNAPSHOT -> Texts.of("table.snapshot");
              case SQL -> Texts.of("table.sql");
            });
    button.setId("tab-" + tab.name().toLowerCase(Locale.ROOT));
    button.getStyleClass().setAll("tab-button");
    button.setMinWidth(USE_PREF_SIZE);
    button.setOnAction(
        event -> {
          model.tab().set(tab);
          button.setSelected(true);
        });
    tabButtons.put(tab, button);
    tabs.getChildren().add(tabs.getChildren().size() - 1, button);
  }

  private Node page(OpenTable.Tab tab) {
    return switch (tab) {
      case ROWS -> new GridView(model.grid(), model.gridActions());
      case SCHEMA -> new SchemaView(model.schema());
      case COMPARE -> new CompareView(model.compare());
      case SNAPSHOT -> new SnapshotView(model.snapshot());
      case SQL -> new ConsoleView(console);
    };
  }

  private static Node explanation(VarveException failure) {
    Label label =
        Views.paragraph(
            failure.problem() + "\n" + failure.remedy() + "\n" + Texts.of("table.pickOne"), "page");
    label.setId("unavailable");
    return label;
  }

  private void refresh() {
    OpenTable.Tab tab = model.tab().get();
    boolean comparing = tab == OpenTable.Tab.COMPARE;
    tabButtons.forEach((other, button) -> button.setSelected(other == tab));
    Optional<VarveException> unavailable =
        model.following().failure().filter(unused -> model.showsOneState());
    Node page =
        unavailable
            .map(TablePage::explanation)
            .orElseGet(() -> pages.computeIfAbsent(tab, this::page));
    makeRoomForSql();
    if (!content.getChildren().contains(page)) {
      boolean hadFocus = content.isFocusWithin();
      content.getChildren().setAll(page);
      if (tab == OpenTable.Tab.SQL) {
        console.suggest(model.table());
      }
      if (hadFocus || tab == OpenTable.Tab.SQL) {
        takeFocus();
      }
    }
    subtitle.setText(TableTexts.subtitle(model.table()));
    Views.showText(notices, String.join("\n", model.notices()));
    Views.showText(
        throughCatalog,
        model
            .recovery()
            .nearbyCatalog()
            .map(catalog -> Texts.of("table.throughCatalog", catalog.file().getFileName()))
            .orElse(null));
    Views.show(noticeStrip, notices.isVisible() || throughCatalog.isVisible());
    rollBack.setText(comparing ? Texts.of("table.rollBackToA") : Texts.of("table.rollBack"));
    Views.show(finish, !model.table().writer().unfinished().isEmpty());
    Views.show(makeSafe, !model.table().writer().guards().dangers().isEmpty());
    long guardTags =
        model.table().history().refs().stream().filter(ref -> ref.kind() == Ref.Kind.GUARD).count();
    Views.showText(guards, guardTags == 0 ? null : Words.count(guardTags, "guard tag") + "…");
    rollBack.setDisable(model.rollbackTarget().isEmpty());

    // The strip is always there, so that the rows do not jump when the slider leaves the present.
    Optional<Banner> shown = model.banner();
    boolean undo = shown.filter(found -> found.offer() == Banner.Offer.UNDO).isPresent();
    Views.show(banner, model.showsOneState());
    revert.setDisable(model.actions().revertible().isEmpty());
    revert.setText(Texts.of(comparing ? "table.revertB" : "table.revert"));
    copySql.setDisable(tab == OpenTable.Tab.SQL || unavailable.isPresent());
    banner.pseudoClassStateChanged(PseudoClass.getPseudoClass("past"), shown.isPresent() && !undo);
    banner.pseudoClassStateChanged(ROLLED_BACK, undo);
    bannerText.setText(
        shown
            .map(Banner::text)
            .orElseGet(
                () ->
                    model.viewed().snapshot() == null
                        ? Texts.of("table.empty")
                        : Texts.of("table.present")));
    Views.showText(
        bannerOffer,
        switch (shown.map(Banner::offer).orElse(Banner.Offer.NONE)) {
          case BACK_TO_LATEST -> Texts.of("table.backToLatest");
          case UNDO -> Texts.of("rollback.undo");
          case FOLLOW -> Texts.of("table.follow");
          case NONE -> null;
        });
    Views.showText(affected, model.recovery().affected());
    Views.showText(
        allow,
        model
            .recovery()
            .outsideFolder()
            .map(folder -> Texts.of("table.allow", folder))
            .orElse(null));
    Views.show(
        recovery,
        tab == OpenTable.Tab.ROWS
            && unavailable.isEmpty()
            && (affected.isVisible() || allow.isVisible()));
    status.setText(model.status());
    snapshotId.setText(
        Optional.ofNullable(model.viewed().snapshot())
            .filter(unused -> model.showsOneState() && unavailable.isEmpty())
            .map(snapshot -> Texts.of("timeline.snapshot", snapshot.id()))
            .orElse(""));
  }
}
