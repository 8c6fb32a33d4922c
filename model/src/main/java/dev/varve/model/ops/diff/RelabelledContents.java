package dev.varve.model.ops.diff;

import static java.util.Objects.requireNonNull;

import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.table.Contents;
import dev.varve.model.api.table.Partitioning;
import dev.varve.model.api.table.TableFile;
import dev.varve.model.api.table.Version;
import dev.varve.model.types.Field;
import dev.varve.model.types.NameMatch;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files of a version whose fields have taken the ids of another table's. */
final class RelabelledContents implements Contents {
  private final Contents own;
  private final Contents other;
  private final NameMatch match;
  private final Map<Integer, Field> originals = new HashMap<>();

  RelabelledContents(Version own, NameMatch match, Version other) {
    this.own = own.contents();
    this.other = other.contents();
    this.match = match;
    List<Field> columns = match.schema().columns();
    for (int i = 0; i < columns.size(); i++) {
      originals.put(columns.get(i).id(), own.schema().columns().get(i));
    }
  }

  @Override
  public List<FileSplit> splits() {
    return own.splits().stream()
        .<FileSplit>map(split -> new RelabelledSplit(split, this::original))
        .toList();
  }

  @Override
  public List<TableFile> files() {
    return own.files();
  }

  /** Each format has its own identity for a partitioning, so the terms decide. */
  @Override
  public Partitioning partitioning() {
    Partitioning ours = own.partitioning();
    Partitioning theirs = other.partitioning();
    return new Partitioning(
        ours.terms(),
        ours.toString().equalsIgnoreCase(theirs.toString())
            ? theirs.identity()
            : ours.terms().stream().map(term -> "by name: " + term).toList(),
        ours.sources().stream()
            .map(
                source -> new Partitioning.Source(match.idOf(source.fieldId()), source.transform()))
            .toList());
  }

  @Override
  public Optional<Path> locate(TableFile file) {
    return own.locate(file);
  }

  @Override
  public List<Path> neededFiles() {
    return own.neededFiles();
  }

  @Override
  public Optional<String> caveat() {
    return own.caveat();
  }

  private Field original(Field column) {
    return requireNonNull(originals.get(column.id()));
  }
}
