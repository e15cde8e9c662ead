package dev.weft.adapters.files.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Multimaps;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.documents.FieldPath;
import dev.weft.adapters.duckdb.DuckDbEngine;
import dev.weft.adapters.duckdb.EngineJob;
import dev.weft.adapters.duckdb.ParquetFooter;
import dev.weft.adapters.duckdb.ParquetPatch;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.FileEdit;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.files.format.TableFormat;
import dev.weft.adapters.inference.ColumnNames;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.ParquetFiles;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.type.Types;
import dev.weft.adapters.write.WriteReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Parquet states its own types. A struct's fields are columns, with dots in their names. */
public final class ParquetFormat implements TableFormat<ParquetLayout> {
    private final Selection selection;
    private final SideEngine engine;

    public ParquetFormat(Selection selection, SideEngine engine) {
        this.selection = selection;
        this.engine = engine;
    }

    @Override
    public Class<ParquetLayout> layoutType() {
        return ParquetLayout.class;
    }

    @Override
    public ParquetLayout survey(TableFile file, Cancellation cancellation) {
        ParquetFooter footer = using(file, cancellation, (reader, path) -> ParquetFooter.of(reader, path));
        Map<FieldPath, ParquetFooter.Node> leaves = new LinkedHashMap<>();
        flatten(footer.columns(), FieldPath.TOP, leaves);
        Predicate<FieldPath> shown = path -> selection.showsColumn(file.table(), "", path.toString());
        List<String> notes = new ArrayList<>(List.of("Read as Parquet, with the types that it states."));
        List<FieldPath> paths = new ArrayList<>();
        leaves.forEach((path, node) -> {
            if (!shown.test(path)) {
                return;
            }
            if (showsAllWithin(node, path, shown)) {
                paths.add(path);
            } else {
                notes.add(path + " is left out whole, because it is a list with an excluded field inside.");
            }
        });
        List<String> names =
                ColumnNames.distinct(paths.stream().map(FieldPath::toString).toList());
        List<ParquetLayout.Placed> columns = new ArrayList<>();
        for (FieldPath path : paths) {
            ParquetFooter.Node node = requireNonNull(leaves.get(path));
            String name = names.get(columns.size());
            columns.add(new ParquetLayout.Placed(
                    path, new Column(name, ParquetTypes.of(node), ParquetTypes.nativeName(node))));
            if (node.type().endsWith("_NS")) {
                notes.add(name + " is stored in nanoseconds, and read to the microsecond.");
            }
        }
        return new ParquetLayout(columns, footer.rows(), notes);
    }

    private static void flatten(
            List<ParquetFooter.Node> nodes, FieldPath parent, Map<FieldPath, ParquetFooter.Node> leaves) {
        for (ParquetFooter.Node node : nodes) {
            if (node.type().equals("STRUCT")) {
                flatten(node.children(), parent.child(node.name()), leaves);
            } else {
                leaves.put(parent.child(node.name()), node);
            }
        }
    }

    private static boolean showsAllWithin(ParquetFooter.Node node, FieldPath path, Predicate<FieldPath> shown) {
        return shown.test(path)
                && node.children().stream()
                        .allMatch(child -> showsAllWithin(
                                child, node.type().equals("LIST") ? path : path.child(child.name()), shown));
    }

    @Override
    public Optional<ParquetFiles.Stored> inParquet(ParquetLayout layout, String column) {
        return Optional.of(layout.origin(column));
    }

    @Override
    public void read(
            TableFile file, ParquetLayout layout, List<Column> wanted, RowSink sink, Cancellation cancellation) {
        List<Field> fields = wanted.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList();
        List<ParquetFiles.Origin> origins = wanted.stream()
                .<ParquetFiles.Origin>map(column -> layout.origin(column.name()))
                .toList();
        using(file, cancellation, (reader, path) -> {
            ParquetFiles files = new ParquetFiles(List.of(new ParquetFiles.Group(List.of(path), origins)));
            try (EngineJob job = reader.newJob(cancellation);
                    Rows rows = job.query(
                            new LocalScan(Plans.newCluster(), Types.rowType(fields), new LocalScan.Offered(files), 1),
                            List.of())) {
                while (rows.next()) {
                    for (int i = 0; i < fields.size(); i++) {
                        sink.put(i, rows.get(i));
                    }
                    sink.endRow();
                }
            }
            return files;
        });
    }

    @Override
    public void copy(
            TableFile file,
            ParquetLayout layout,
            List<FileEdit> edits,
            Path target,
            WriteReport report,
            Cancellation cancellation)
            throws IOException {
        List<ParquetPatch> patches = new ArrayList<>();
        Multimaps.index(edits, FileEdit::column).asMap().forEach((column, own) -> {
            DataType wanted = own.iterator().next().to().column().type();
            Optional<DataType> retyped =
                    Optional.of(wanted).filter(type -> column.type().isNumber() && !type.equals(column.type()));
            retyped.ifPresent(type -> report.note("In the copy, " + file.table() + "." + column.name() + " is of type "
                    + type + ", to hold its corrections."));
            patches.add(new ParquetPatch(
                    layout.origin(column.name()).names(),
                    retyped,
                    own.stream()
                            .collect(Collectors.toMap(
                                    FileEdit::row,
                                    edit -> Optional.ofNullable(edit.to().text())))));
        });
        Path from = file.path().toRealPath();
        Path to = target.toRealPath();
        try (DuckDbEngine writer = engine.reaching(Set.of(from, to))) {
            ParquetPatch.copy(writer, from, patches, to, cancellation);
        }
        report.note(
                "A copy of a Parquet file is written anew: its compression, row groups, metadata and the way a type is stored may differ.");
    }

    private <T> T using(TableFile file, Cancellation cancellation, BiFunction<DuckDbEngine, Path, T> work) {
        try {
            // Opening it says best why a file cannot be read.
            file.open().close();
            Path real = file.path().toRealPath();
            return engine.reading(real, reader -> work.apply(reader, real));
        } catch (IOException e) {
            throw file.unreadable(e);
        } catch (WeftException e) {
            cancellation.check();
            throw e.code() == ErrorCode.LIMIT_EXCEEDED
                    ? e
                    : file.unreadable("it is not Parquet, or it is damaged. " + e.getMessage());
        }
    }
}
