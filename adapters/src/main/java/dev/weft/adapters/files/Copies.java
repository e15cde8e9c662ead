package dev.weft.adapters.files;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.duckdb.DuckDbEngine;
import dev.weft.adapters.duckdb.EngineJob;
import dev.weft.adapters.duckdb.Feed;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.FileOptions;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.Leftovers;
import dev.weft.adapters.source.ParquetFiles;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableVersion;
import dev.weft.adapters.type.Types;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import org.apache.calcite.rel.logical.LogicalValues;

/**
 * Keeps the visible columns of large tables as Parquet in the source's cache, so that only the first query after a
 * change parses their files. A copy that cannot be written only costs speed.
 *
 * <p>Each table has a folder, named by the table and the settings, with one file, named by the table's version.
 */
final class Copies {
    /** Fewer cells are parsed in about the time that it takes to start on a copy. */
    private static final long FEWEST_CELLS = 250_000;

    private static final String WRITER_MEMORY = "1GB";

    private static final byte[] PARQUET_END = "PAR1".getBytes(StandardCharsets.US_ASCII);

    private final SourceConfig config;
    private final Surveys surveys;
    private final Path root;
    private final Map<TableName, Semaphore> turns = new ConcurrentHashMap<>();
    private final Set<Path> failed = ConcurrentHashMap.newKeySet();

    Copies(SourceConfig config, Surveys surveys) {
        this.config = config;
        this.surveys = surveys;
        this.root = config.cache().resolve("copies");
    }

    boolean pays(FileTable table) {
        return table.rows() * table.columns().size() >= FEWEST_CELLS
                && new FileOptions(config, table.name()).allowsCopy();
    }

    /** The copy of some columns, written now if need be. {@code rows} gives all columns of the table. */
    Optional<ParquetFiles> of(FileTable table, List<Column> wanted, Fragment rows, Cancellation cancellation) {
        Path copy = file(table);
        Semaphore turn = turns.computeIfAbsent(table.name(), unseen -> new Semaphore(1));
        while (!Uninterruptibles.tryAcquireUninterruptibly(turn, Duration.ofMillis(100))) {
            cancellation.check();
        }
        try {
            if (!isWhole(copy) && (failed.contains(copy) || !write(table, rows, copy, cancellation))) {
                failed.add(copy);
                return Optional.empty();
            }
        } finally {
            turn.release();
        }
        List<Column> all = table.columns();
        List<ParquetFiles.Origin> origins = wanted.stream()
                .<ParquetFiles.Origin>map(column -> new ParquetFiles.Stored(List.of("c" + all.indexOf(column))))
                .toList();
        return Optional.of(new ParquetFiles(List.of(new ParquetFiles.Group(List.of(copy), origins))));
    }

    private boolean write(FileTable table, Fragment rows, Path copy, Cancellation cancellation) {
        List<Field> fields = new ArrayList<>();
        table.columns().forEach(column -> fields.add(new Field("c" + fields.size(), column.type())));
        Path work = folder(table.name()).resolve(Leftovers.newName());
        try (DuckDbEngine writer = new DuckDbEngine(work, Set.of(), Optional.of(WRITER_MEMORY));
                EngineJob job = writer.newJob(cancellation)) {
            restrict(Files.createDirectories(root), "rwx------");
            Files.createDirectories(work);
            if (work.toFile().getUsableSpace()
                    < table.files().stream()
                            .mapToLong(file -> file.member().path().toFile().length())
                            .sum()) {
                return false;
            }
            Path written = work.resolve("copy");
            Feed feed = job.feed(LogicalValues.createEmpty(Plans.newCluster(), Types.rowType(fields)), rows, 1);
            job.writeParquet(feed.scan(), fields, List.of(feed), written);
            restrict(written, "rw-------");
            try (FileChannel channel = FileChannel.open(written, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            Files.move(written, copy, StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (IOException | WeftException e) {
            // Reading the files themselves will meet any fault of theirs again, and report it.
            cancellation.check();
            return false;
        } finally {
            Leftovers.delete(work);
        }
    }

    private static void restrict(Path path, String permissions) throws IOException {
        if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
        }
    }

    private static boolean isWhole(Path copy) {
        try (RandomAccessFile file = new RandomAccessFile(copy.toFile(), "r")) {
            byte[] end = new byte[PARQUET_END.length];
            file.seek(file.length() - end.length);
            file.readFully(end);
            return Arrays.equals(end, PARQUET_END);
        } catch (IOException absent) {
            return false;
        }
    }

    /** Removes the copies of tables that are gone or hidden, and those made under other settings. */
    void keepOnly(Collection<TableName> tables) {
        List<Path> folders = Leftovers.entries(root);
        if (!folders.isEmpty()) {
            Set<Path> kept = tables.stream().map(this::folder).collect(Collectors.toSet());
            folders.stream().filter(folder -> !kept.contains(folder)).forEach(Leftovers::delete);
        }
    }

    /** Removes the copies of the table's earlier versions, and what a killed writer left. */
    void removeStale(FileTable table) {
        Path folder = folder(table.name());
        Leftovers.sweep(folder);
        Leftovers.entries(folder).stream()
                .filter(entry -> !Files.isDirectory(entry) && !entry.equals(file(table)))
                .forEach(Leftovers::delete);
    }

    private Path folder(TableName table) {
        return root.resolve(surveys.identity(TableVersion.of(table.schema() + "/" + table.table())));
    }

    private Path file(FileTable table) {
        return folder(table.name()).resolve(surveys.identity(table.version()) + ".parquet");
    }
}
