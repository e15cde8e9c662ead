package dev.weft.index;

import com.google.common.base.Suppliers;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.profile.ValueSink;
import dev.weft.linkage.store.StoredProfile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.LockObtainFailedException;
import org.apache.lucene.store.NativeFSLockFactory;
import org.apache.lucene.util.IOUtils;

/**
 * One change to the index. Readers see none of it until {@link #commit}, and then all of it; closed or killed before
 * that, it leaves no trace. Tables may be written from many threads. Updates of one folder take turns.
 */
public final class IndexUpdate implements AutoCloseable {
    private static final String LOCK = "update.lock";

    private final Path folder;
    private final Directory directory;
    private final Lock lock;
    private final Map<String, String> origins;
    private final IndexSnapshot before;
    private final IndexWriter writer;
    private final Set<TableName> tables;
    private final Supplier<List<Link>> linksBefore;
    private volatile boolean hidesData;

    private IndexUpdate(Path folder, Directory directory, Lock lock, Map<String, String> origins) throws IOException {
        this.folder = folder;
        this.directory = directory;
        this.lock = lock;
        this.origins = origins;
        this.before = openOrClear();
        this.linksBefore = Suppliers.memoize(before::links);
        this.tables = new ConcurrentSkipListSet<>(before.tables());
        this.writer = new IndexWriter(
                directory,
                new IndexWriterConfig(Words.INSTANCE)
                        .setOpenMode(
                                before.contents().origins().isEmpty()
                                        ? IndexWriterConfig.OpenMode.CREATE
                                        : IndexWriterConfig.OpenMode.APPEND)
                        .setCommitOnClose(false)
                        .setRAMBufferSizeMB(48)
                        .setMergePolicy(new TieredMergePolicy().setForceMergeDeletesPctAllowed(0)));
        for (String source : before.contents().origins().keySet()) {
            if (!before.sources().contains(source)) {
                writer.deleteDocuments(new Term(Documents.SOURCE, source));
                hidesData = true;
            }
        }
    }

    /**
     * Waits for its turn, and starts an update. Sources that are gone, or whose settings changed, leave the index.
     *
     * @param origins gives a digest of each source's settings; it is asked once the wait is over
     * @param onWait runs now and then while another update is under way
     */
    public static IndexUpdate begin(
            Path folder, Supplier<Map<String, String>> origins, Cancellation cancellation, Runnable onWait) {
        Directory directory = null;
        Lock lock = null;
        try {
            directory = IndexSnapshot.directory(folder);
            lock = await(directory, cancellation, onWait);
            return new IndexUpdate(folder, directory, lock, origins.get());
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(lock, directory);
            throw failure(folder, e);
        } catch (RuntimeException e) {
            IOUtils.closeWhileHandlingException(lock, directory);
            throw e;
        }
    }

    private static Lock await(Directory directory, Cancellation cancellation, Runnable onWait) throws IOException {
        while (true) {
            cancellation.check();
            try {
                return NativeFSLockFactory.INSTANCE.obtainLock(directory, LOCK);
            } catch (LockObtainFailedException taken) {
                onWait.run();
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            }
        }
    }

    /** All of the index can be worked out again, so a damaged one is dropped. */
    private IndexSnapshot openOrClear() throws IOException {
        IndexSnapshot snapshot = null;
        try {
            snapshot = IndexSnapshot.open(folder, origins);
            snapshot.verify();
            return snapshot;
        } catch (WeftException | IOException damaged) {
            IOUtils.closeWhileHandlingException(snapshot == null ? null : snapshot::close);
            for (String file : directory.listAll()) {
                if (!file.equals(LOCK)) {
                    directory.deleteFile(file);
                }
            }
            return IndexSnapshot.open(folder, origins);
        }
    }

    /** The index as it was when this update began. */
    public IndexSnapshot before() {
        return before;
    }

    /** All links as they were when this update began. They are read once. */
    public List<Link> linksBefore() {
        return linksBefore.get();
    }

    /** The tables that the index will hold, in order of name. */
    public List<TableName> tables() {
        return List.copyOf(tables);
    }

    /**
     * Replaces all that is known of a table. If profiling fails, what was known stays.
     *
     * @param profiling profiles the table, and hands its values to the sink
     */
    public StoredProfile put(TableName table, Function<ValueSink, StoredProfile> profiling) {
        Term attempt = new Term(Documents.ATTEMPT, UUID.randomUUID().toString());
        TableWriter documents = new TableWriter(table, attempt, document -> write(() -> writer.addDocument(document)));
        StoredProfile stored;
        try {
            stored = profiling.apply(documents);
            documents.finish(stored);
        } catch (RuntimeException e) {
            if (writer.isOpen()) {
                write(() -> writer.deleteDocuments(attempt));
            }
            throw e;
        }
        write(() -> writer.deleteDocuments(new BooleanQuery.Builder()
                .add(new TermQuery(new Term(Documents.TABLE, Documents.id(table))), Occur.FILTER)
                .add(new TermQuery(attempt), Occur.MUST_NOT)
                .build()));
        tables.add(table);
        if (before.profile(table).stream()
                .flatMap(old -> old.profile().columns().stream())
                .anyMatch(column -> stored.profile().column(column.name()).isEmpty())) {
            hidesData = true;
        }
        return stored;
    }

    public void remove(TableName table) {
        write(() -> writer.deleteDocuments(new Term(Documents.TABLE, Documents.id(table))));
        tables.remove(table);
        hidesData = true;
    }

    /**
     * Makes the update durable and visible.
     *
     * @param listed the sources whose tables were listed, which count as profiled from now on
     * @param links all links among the {@link #tables}
     * @param unfinished the tables whose links are still to be found
     */
    public void commit(Collection<String> listed, List<Link> links, Collection<TableName> unfinished) {
        Map<String, String> known = new HashMap<>(origins);
        known.keySet()
                .removeIf(
                        source -> !listed.contains(source) && !before.sources().contains(source));
        Contents contents = new Contents(known, tables(), List.copyOf(unfinished));
        write(() -> {
            writer.updateDocument(Documents.CONTENTS, Documents.record(Documents.CONTENTS, contents));
            if (before.sources().equals(before.contents().origins().keySet())) {
                new LinkRecords(writer).replace(linksBefore(), links);
            } else {
                new LinkRecords(writer).replaceAll(links);
            }
            if (hidesData) {
                // Lucene only marks documents as deleted. What the user took out must leave the disk too.
                writer.forceMergeDeletes(true);
            }
            writer.setLiveCommitData(
                    Map.of(Documents.FORMAT_KEY, Documents.FORMAT).entrySet());
            writer.commit();
        });
    }

    @Override
    public void close() {
        IOUtils.closeWhileHandlingException(before::close, writer, lock, directory);
    }

    private interface Write {
        void run() throws IOException;
    }

    private void write(Write action) {
        try {
            action.run();
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    private static WeftException failure(Path folder, IOException cause) {
        return new WeftException(
                ErrorCode.WRITE_FAILED,
                "Cannot write the index in " + folder + " (" + cause.getMessage()
                        + "). Check the folder's permissions and free space.",
                cause);
    }
}
