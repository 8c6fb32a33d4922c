package dev.varve.views.shell;

import dev.varve.views.common.Host;
import dev.varve.views.common.Texts;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The real file choosers and clipboard. */
public final class DesktopHost implements Host {
  private final Window window;
  private @Nullable File lastFolder;

  public DesktopHost(Window window) {
    this.window = window;
  }

  @Override
  public Optional<Path> chooseFolder() {
    DirectoryChooser chooser = new DirectoryChooser();
    chooser.setTitle(Texts.of("shell.chooseFolder"));
    return Optional.ofNullable(chooser.showDialog(window)).map(File::toPath);
  }

  @Override
  public Optional<Path> chooseFileToOpen(FileKind kind) {
    return remembered(chooser("shell.chooseToOpen", kind).showOpenDialog(window)).map(File::toPath);
  }

  @Override
  public Optional<Path> chooseFileToSave(String stem, FileKind kind) {
    FileChooser chooser = chooser("shell.chooseToSave", kind);
    chooser.setInitialFileName(stem + "." + kind.extension());
    Optional<File> chosen = remembered(chooser.showSaveDialog(window));
    // GTK adds no ending. One is added only where that replaces no file unasked.
    return chosen.map(
        file -> {
          File ended = new File(file + "." + kind.extension());
          return (file.getName().contains(".") || ended.exists() ? file : ended).toPath();
        });
  }

  @Override
  public void copy(String text) {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
  }

  private FileChooser chooser(String title, FileKind kind) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle(Texts.of(title, kind.label()));
    chooser.setInitialDirectory(lastFolder != null && lastFolder.isDirectory() ? lastFolder : null);
    chooser
        .getExtensionFilters()
        .add(new FileChooser.ExtensionFilter(kind.label(), "*." + kind.extension()));
    return chooser;
  }

  private Optional<File> remembered(@Nullable File chosen) {
    lastFolder = chosen == null ? lastFolder : chosen.getParentFile();
    return Optional.ofNullable(chosen);
  }
}
