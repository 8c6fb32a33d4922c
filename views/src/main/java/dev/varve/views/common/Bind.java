package dev.varve.views.common;

import static dev.varve.views.common.Derived.derive;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** Ties controls to a view model's values. */
public final class Bind {
  private Bind() {}

  /** Gives {@code show} the value now and after each change, for as long as the node lives. */
  public static <T> void follow(Node node, ObservableValue<T> value, Consumer<T> show) {
    ObjectProperty<T> held = new SimpleObjectProperty<>();
    held.bind(value);
    held.subscribe(show);
    node.getProperties().put(held, held);
  }

  /** For a control that reads the values when it is next laid out. */
  public static void layout(Parent node, ObservableValue<?>... values) {
    follow(node, derive(Object::new, values), changed -> node.requestLayout());
  }

  /** A hidden node takes no room. */
  public static void shown(Node node, ObservableValue<Boolean> shown) {
    node.visibleProperty().bind(shown);
    node.managedProperty().bind(shown);
  }

  /** Shows the text, or hides the label while there is none. */
  public static void text(Labeled label, ObservableValue<String> text) {
    label.textProperty().bind(text);
    shown(label, label.textProperty().isNotEmpty());
  }

  /** A label that may be cut short shows all of its text on hover. */
  public static void tooltip(Labeled label) {
    Tooltip whole = new Tooltip();
    whole.setWrapText(true);
    whole.setMaxWidth(640);
    whole.textProperty().bind(label.textProperty());
    label.setTooltip(whole);
  }

  public static void state(Node node, String pseudoClass, ObservableValue<Boolean> on) {
    follow(
        node, on, is -> node.pseudoClassStateChanged(PseudoClass.getPseudoClass(pseudoClass), is));
  }

  public static void command(ButtonBase button, Command command) {
    button.setMnemonicParsing(false);
    button.textProperty().bind(command.label());
    follow(button, command.enabled(), enabled -> button.setDisable(!enabled));
    button.setOnAction(event -> command.run());
  }

  /** The button is there while something is on offer. */
  public static void offer(ButtonBase button, ObservableValue<Optional<Action>> offer) {
    button.setMnemonicParsing(false);
    text(button, derive(() -> offer.getValue().map(Action::label).orElse(""), offer));
    button.setOnAction(event -> offer.getValue().ifPresent(Action::run));
  }

  /** One of several buttons, of which the view model says which is chosen. */
  public static <T> void choice(
      ToggleButton button, ObservableValue<T> chosen, T option, Consumer<T> choose) {
    follow(button, chosen, now -> button.setSelected(option.equals(now)));
    button.setOnAction(
        event -> {
          choose.accept(option);
          button.setSelected(option.equals(chosen.getValue()));
        });
  }

  public static <T> void children(
      Pane pane, ObservableValue<List<T>> items, Function<T, ? extends Node> view) {
    follow(pane, items, now -> pane.getChildren().setAll(now.stream().map(view).toList()));
  }

  /** The label is there while there is a failure, and ends in a link to its details. */
  public static void failure(Label label, ObservableValue<Optional<Notice>> failure) {
    Hyperlink details = new Hyperlink();
    details.setMinWidth(Region.USE_PREF_SIZE);
    offer(details, derive(() -> failure.getValue().map(Notice::copyDetails), failure));
    label.setGraphic(details);
    label.setContentDisplay(ContentDisplay.RIGHT);
    label.setGraphicTextGap(16);
    text(label, derive(() -> failure.getValue().map(Notice::text).orElse(""), failure));
  }
}
