package dev.varve.model.ops.check;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Fixture;
import dev.varve.model.Kinds;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.api.Tables;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.TableFile;
import dev.varve.model.api.table.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MissingFilesTest {
  @TempDir Path root;

  @ParameterizedTest
  @EnumSource(Kinds.class)
  void aFileThatIsGoneFromACopyIsNamed(Kinds kind) throws IOException {
    Fixture table = kind.create(root.resolve("t"));
    table.append(row(1, "a"));
    table.append(row(2, "b"));
    Path copy = Read.copy(table.folder(), root.resolve("copy"));
    Version head = Tables.open(copy).resolve(Selector.LATEST);
    List<TableFile> files = head.contents().files();
    assertThat(MissingFiles.among(head, files, new Progress())).isEmpty();

    Files.delete(copy.resolve(files.get(0).path()));

    assertThat(MissingFiles.among(head, files, new Progress())).containsExactly(files.get(0));
    Progress cancelled = new Progress();
    cancelled.cancel();
    assertThatThrownBy(() -> MissingFiles.among(head, files, cancelled))
        .isInstanceOf(CancellationException.class);
  }
}
