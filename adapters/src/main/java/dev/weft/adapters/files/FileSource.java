package dev.weft.adapters.files;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.FileOptions;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.files.parquet.SideEngine;
import dev.weft.adapters.inference.SchemaChange;
import dev.weft.adapters.plan.FilteredScan;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.FileScan;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.Pushdown;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.adapters.write.Writable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Tables in files. It gives the columns that are asked for, as rows or as Parquet, and leaves all else to the engine. */
final class FileSource implements Source, Writable {
    private final SourceConfig config;
    private final SideEngine engine;
    private final Surveys surveys;
    private final Copies copies;
    private final Map<TableName, FileTable> known = new ConcurrentHashMap<>();
    private volatile @Nullable TableFiles listing;

    FileSource(SourceConfig config, SideEngine engine) {
        this.config = config;
        this.engine = engine;
        this.surveys = new Surveys(config, engine);
        this.copies = new Copies(config, surveys);
    }

    @Override
    public void check() {
        FileOptions.check(config);
        list();
    }

    @Override
    public List<TableName> tables(Cancellation cancellation) {
        Set<TableName> tables = list().tables().keySet();
        known.keySet().retainAll(tables);
        copies.keepOnly(tables);
        return List.copyOf(tables);
    }

    @Override
    public List<String> notes() {
        TableFiles last = listing;
        return last == null ? List.of() : last.notes();
    }

    @Override
    public TableSchema describe(TableName name, Cancellation cancellation) {
        FileTable table = table(name, cancellation);
        List<String> notes = new ArrayList<>(table.settled().notes());
        if (table.files().stream()
                .anyMatch(file -> TableFile.isPacked(file.file().path().toString()))) {
            notes.add("Unpacked from gzip.");
        }
        if (copies.pays(table) && table.asParquet(table.columns()).isEmpty()) {
            notes.add(
                    "The first query after a change copies these columns into the cache, and queries scan that copy.");
        }
        return new TableSchema(name, table.columns(), List.of(), List.of(), "", OptionalLong.of(table.rows()), notes);
    }

    @Override
    public TableVersion version(TableName table, Cancellation cancellation) {
        // An option can change the values as much as an edit does.
        return TableVersion.of(surveys.identity(files(table).version()));
    }

    @Override
    public Pushdown push(RelNode plan) {
        return FilteredScan.of(plan)
                .filter(scan -> scan.conditions().isEmpty())
                .<Pushdown>map(scan -> new Pushdown.Exact(new Scan(scan.table().name(), scan.columns())))
                .orElse(Pushdown.REFUSED);
    }

    @Override
    public Writer writer() {
        return new FileCopier(this::table, this::checkUnchanged);
    }

    @Override
    public void close() {
        engine.close();
    }

    private TableFiles list() {
        try {
            TableFiles found = new TableFiles(config, surveys::sheets);
            listing = found;
            return found;
        } catch (IOException e) {
            throw new WeftException(
                    ErrorCode.SOURCE_UNREACHABLE,
                    "Cannot read source " + config + ": " + TableFile.reason(e) + " Check the path.",
                    e);
        }
    }

    /** Listing all files anew for each table would take quadratic time over a whole source. */
    private FileSet files(TableName table) {
        TableFiles last = listing;
        FileSet set = last == null ? null : last.tables().get(table);
        if (last == null || set == null || !last.isCurrent(set)) {
            set = list().tables().get(table);
        }
        if (set == null) {
            throw new WeftException(ErrorCode.UNKNOWN_TABLE, "There is no file for " + table + " in " + config + ".");
        }
        return set;
    }

    private FileTable table(TableName name, Cancellation cancellation) {
        FileSet set = files(name);
        TableVersion version = set.version();
        FileTable table = known.get(name);
        if (table == null || !version.isUnchangedSince(table.version())) {
            table = surveys.table(set, version, cancellation);
            known.put(name, table);
            copies.removeStale(table);
        }
        return table;
    }

    private void checkUnchanged(FileTable table) {
        if (!files(table.name()).version().isUnchangedSince(table.version())) {
            throw new SchemaChange(table.name());
        }
    }

    private final class Scan implements Fragment {
        private final TableName name;
        private final List<Column> columns;

        Scan(TableName name, List<Column> columns) {
            this.name = name;
            this.columns = columns;
        }

        @Override
        public String request() {
            return "read " + columns.stream().map(Column::name).collect(Collectors.joining(", ", "(", ")"))
                    + " from the file of " + name;
        }

        @Override
        public Optional<FileScan> asFiles() {
            FileTable last = known.get(name);
            boolean offered = last != null && (last.isParquet() || copies.pays(last));
            return offered ? Optional.of(this::prepare) : Optional.empty();
        }

        private Optional<FileScan.Snapshot> prepare(Cancellation cancellation) {
            FileTable table = table(name, cancellation);
            return table.asParquet(columns)
                    .or(() -> copies.pays(table)
                            ? copies.of(table, columns, new WholeTable(table), cancellation)
                            : Optional.empty())
                    .map(files -> new FileScan.Snapshot(files, table.rows(), () -> checkUnchanged(table)));
        }

        @Override
        public void fetch(RowSink sink, Cancellation cancellation) {
            read(table(name, cancellation), columns, sink, cancellation);
        }
    }

    private final class WholeTable implements Fragment {
        private final FileTable table;

        WholeTable(FileTable table) {
            this.table = table;
        }

        @Override
        public String request() {
            return "copy " + table.name();
        }

        @Override
        public void fetch(RowSink sink, Cancellation cancellation) {
            read(table, table.columns(), sink, cancellation);
        }
    }

    private void read(FileTable table, List<Column> columns, RowSink sink, Cancellation cancellation) {
        try {
            table.read(columns, sink, cancellation);
        } catch (WeftException e) {
            cancellation.check();
            checkUnchanged(table);
            throw e;
        }
        checkUnchanged(table);
    }
}
