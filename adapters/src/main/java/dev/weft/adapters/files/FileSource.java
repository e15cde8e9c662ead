package dev.weft.adapters.files;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.Layout;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.files.format.TableFormat;
import dev.weft.adapters.inference.FileStamp;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.SchemaCache;
import dev.weft.adapters.inference.SchemaChange;
import dev.weft.adapters.plan.FilteredScan;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.Pushdown;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;

/** Each file is a table. It gives the columns that are asked for, and leaves all other work to the engine. */
final class FileSource<L extends Layout> implements Source {
    private final SourceConfig config;
    private final TableFormat<L> format;
    private final SchemaCache<L> layouts;

    FileSource(SourceConfig config, TableFormat<L> format) {
        this.format = format;
        this.config = config;
        this.layouts = new SchemaCache<>(config, format.layoutType());
    }

    @Override
    public void check() {
        files();
        format.check();
    }

    @Override
    public List<TableName> tables(Cancellation cancellation) {
        return files().keySet().stream()
                .map(name -> TableName.of(config.name(), name))
                .filter(table -> config.selection().showsTable(table, ""))
                .toList();
    }

    @Override
    public TableSchema describe(TableName table, Cancellation cancellation) {
        TableFile file = file(table);
        L layout = layout(file, version(file), cancellation);
        List<Column> columns = layout.columns();
        return new TableSchema(
                table, columns, List.of(), List.of(), "", OptionalLong.of(layout.rows()), layout.notes());
    }

    @Override
    public TableVersion version(TableName table, Cancellation cancellation) {
        return version(file(table));
    }

    @Override
    public Pushdown push(RelNode plan) {
        return FilteredScan.of(plan)
                .filter(scan -> scan.conditions().isEmpty())
                .<Pushdown>map(scan -> new Pushdown.Exact(new Scan(scan.table().name(), scan.columns())))
                .orElse(Pushdown.REFUSED);
    }

    @Override
    public void close() {}

    private Map<String, Path> files() {
        try {
            return TableFiles.at(Path.of(config.location()));
        } catch (IOException e) {
            throw new WeftException(
                    ErrorCode.SOURCE_UNREACHABLE,
                    "Cannot read source " + config + ": " + TableFile.reason(e) + " Check the path.",
                    e);
        }
    }

    private TableFile file(TableName table) {
        Path path = files().get(table.table());
        if (path == null || !config.selection().showsTable(table, "")) {
            throw new WeftException(ErrorCode.UNKNOWN_TABLE, "There is no file for " + table + " in " + config + ".");
        }
        return new TableFile(table, path, "");
    }

    private static TableVersion version(TableFile file) {
        try {
            return new TableVersion(file.path().getFileName() + " " + FileStamp.of(file.path()), -1);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private L layout(TableFile file, TableVersion version, Cancellation cancellation) {
        return layouts.get(file.table(), version, () -> format.survey(file, cancellation));
    }

    private final class Scan implements Fragment {
        private final TableName table;
        private final List<Column> columns;

        Scan(TableName table, List<Column> columns) {
            this.table = table;
            this.columns = columns;
        }

        @Override
        public String request() {
            return "read " + columns.stream().map(Column::name).collect(Collectors.joining(", ", "(", ")"))
                    + " from the file of " + table;
        }

        @Override
        public void fetch(RowSink sink, Cancellation cancellation) {
            TableFile file = file(table);
            TableVersion version = version(file);
            L layout = layout(file, version, cancellation);
            if (!layout.columns().containsAll(columns)) {
                throw new SchemaChange(table);
            }
            try {
                format.read(file, layout, columns, sink, cancellation);
            } catch (InferredType.Outgrown e) {
                layouts.forget(table);
                throw new SchemaChange(table);
            }
            if (!version(file).isUnchangedSince(version)) {
                throw new SchemaChange(table);
            }
        }
    }
}
