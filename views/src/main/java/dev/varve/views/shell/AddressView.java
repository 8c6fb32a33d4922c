package dev.varve.views.shell;

import dev.varve.views.common.Views;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The dialog for an address. */
final class AddressView extends VBox {
  private final AddressPrompt prompt;

  @FXML private TextField address;
  @FXML private Button open;

  AddressView(AddressPrompt prompt) {
    this.prompt = prompt;
    Views.load(this);
    open.disableProperty().bind(address.textProperty().map(String::isBlank));
  }

  @Override
  public void requestFocus() {
    address.requestFocus();
  }

  @FXML
  void open() {
    prompt.submit(address.getText());
  }

  @FXML
  void cancel() {
    prompt.answer().accept(List.of());
  }
}
