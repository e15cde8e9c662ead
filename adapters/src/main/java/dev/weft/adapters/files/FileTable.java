package dev.weft.adapters.files;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.SchemaChange;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.ConsumerSink;
import dev.weft.adapters.source.ParquetFiles;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.TableVersion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A table as its files were at one moment, ready to be read. */
record FileTable(TableName name, TableVersion version, List<SurveyedFile<?>> files, TableColumns settled) {
    /** Each group of files is a branch of the engine's plan, and many more are slow to plan. */
    private static final int MOST_GROUPS = 500;

    List<Column> columns() {
        return settled.columns().stream().map(TableColumns.Settled::column).toList();
    }

    long rows() {
        return files.stream().mapToLong(file -> file.layout().rows()).sum();
    }

    boolean isParquet() {
        return files.stream().allMatch(file -> file.member().kind() == FileKind.PARQUET);
    }

    /** Throws unless the table still has the columns that a query was planned on. */
    List<TableColumns.Settled> find(List<Column> planned) {
        Map<Column, TableColumns.Settled> present = new HashMap<>();
        settled.columns().forEach(column -> present.put(column.column(), column));
        return planned.stream()
                .map(column -> Optional.ofNullable(present.get(column)).orElseThrow(() -> new SchemaChange(name)))
                .toList();
    }

    void read(List<Column> wanted, RowSink sink, Cancellation cancellation) {
        List<TableColumns.Settled> columns = find(wanted);
        for (SurveyedFile<?> file : files) {
            if (columns.stream().allMatch(column -> column.origin() == TableColumns.Origin.WIDENED)
                    && Set.copyOf(file.layout().columns()).containsAll(wanted)) {
                file.read(wanted, sink, cancellation);
            } else {
                readConverting(file, columns, sink, cancellation);
            }
        }
    }

    private void readConverting(
            SurveyedFile<?> file, List<TableColumns.Settled> columns, RowSink sink, Cancellation cancellation) {
        List<Column> asked = new ArrayList<>();
        List<Consumer<Object>> consumers = new ArrayList<>();
        Map<Integer, Object> constants = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            int output = i;
            TableColumns.Settled column = columns.get(i);

            constant(file, column).ifPresent(value -> constants.put(output, value));
            column.in(file.layout()).ifPresent(own -> {
                asked.add(own);
                consumers.add(value -> sink.put(output, convert(column, value, own)));
            });
        }
        Runnable endRow = () -> {
            constants.forEach(sink::put);
            sink.endRow();
        };
        file.read(asked, new ConsumerSink(asked, consumers, endRow), cancellation);
    }

    private Optional<Object> constant(SurveyedFile<?> file, TableColumns.Settled column) {
        return column.origin() == TableColumns.Origin.PARTITION
                ? PartRules.partition(file.member().relative())
                        .getOrDefault(column.column().name(), Optional.empty())
                        .map(text -> convert(column, text, TableColumns.asWritten(column.column())))
                : Optional.empty();
    }

    private @Nullable Object convert(TableColumns.Settled column, Object value, Column asked) {
        try {
            return column.convert(value, asked);
        } catch (InferredType.Outgrown e) {
            throw new SchemaChange(name);
        }
    }

    /** The files themselves, if they are Parquet and the engine's casts would give what {@link #read} gives. */
    Optional<ParquetFiles> asParquet(List<Column> wanted) {
        List<TableColumns.Settled> columns = find(wanted);
        if (!isParquet() || columns.stream().anyMatch(column -> column.origin() == TableColumns.Origin.RETYPED)) {
            return Optional.empty();
        }
        List<ParquetFiles.Group> groups = new ArrayList<>();
        List<Column> previous = List.of();
        for (SurveyedFile<?> file : files) {
            List<ParquetFiles.Origin> origins =
                    columns.stream().map(column -> origin(file, column)).toList();
            // DuckDB reads all files of a group with the types of the first.
            if (groups.isEmpty()
                    || !previous.equals(file.layout().columns())
                    || !groups.get(groups.size() - 1).fields().equals(origins)) {
                groups.add(new ParquetFiles.Group(new ArrayList<>(), origins));
            }
            groups.get(groups.size() - 1).files().add(file.member().path());
            previous = file.layout().columns();
        }
        return groups.size() > MOST_GROUPS ? Optional.empty() : Optional.of(new ParquetFiles(groups));
    }

    private ParquetFiles.Origin origin(SurveyedFile<?> file, TableColumns.Settled column) {
        return column.in(file.layout())
                .<ParquetFiles.Origin>flatMap(own -> file.inParquet(own.name()))
                .orElseGet(
                        () -> new ParquetFiles.Constant(constant(file, column).orElse(null)));
    }
}
