package dev.varve.model.servers;

import dev.varve.model.Fixture;
import dev.varve.model.Read;
import dev.varve.model.storage.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;

/** A table on S3 that its own library changes in a local copy, which is kept the same. */
public final class Mirrored implements Fixture {
  private final Fixture local;
  private final Path remote;

  public Mirrored(Fixture local, Path remote) {
    this.local = local;
    this.remote = remote;
    mirror(local.folder(), remote);
  }

  @Override
  public Path folder() {
    return remote;
  }

  @Override
  public Path commitFolder() {
    return remote.resolve(local.commitFolder().getFileName().toString());
  }

  @Override
  public long head() {
    return inCopy(local::head);
  }

  @Override
  public long append(List<?>... rows) {
    return inCopy(() -> local.append(rows));
  }

  @Override
  public long overwrite(List<?>... rows) {
    return inCopy(() -> local.overwrite(rows));
  }

  @Override
  public void addColumn(String name) {
    inCopy(Executors.callable(() -> local.addColumn(name)));
  }

  @Override
  public void compact(List<?>... allRows) {
    inCopy(
        () -> {
          local.compact(allRows);
          return null;
        });
  }

  @Override
  public void expireAllBut(int kept) {
    inCopy(Executors.callable(() -> local.expireAllBut(kept)));
  }

  @Override
  public void dateHead(Instant time) {
    inCopy(
        () -> {
          local.dateHead(time);
          return null;
        });
  }

  @Override
  public List<String> libraryLines() {
    return inCopy(local::libraryLines);
  }

  private <T> T inCopy(Callable<T> work) {
    mirror(remote, local.folder());
    try {
      return work.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    } finally {
      mirror(local.folder(), remote);
    }
  }

  private static void mirror(Path from, Path to) {
    try {
      Map<String, Integer> wanted = Read.fingerprint(from);
      Map<String, Integer> present = Files.exists(to) ? Read.fingerprint(to) : Map.of();
      for (String name : present.keySet()) {
        if (!wanted.containsKey(name)) {
          Files.delete(to.resolve(name));
        }
      }
      for (Map.Entry<String, Integer> file : wanted.entrySet()) {
        if (!file.getValue().equals(present.get(file.getKey()))) {
          Disk.createFolders(to.resolve(file.getKey()).getParent());
          Files.write(to.resolve(file.getKey()), Files.readAllBytes(from.resolve(file.getKey())));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
