package dev.weft.index;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.profile.ValueSink;
import dev.weft.linkage.similar.LightLinks;
import dev.weft.linkage.similar.Likeness;
import dev.weft.linkage.similar.ScanMemory;
import dev.weft.linkage.store.StoredProfile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.IORunnable;
import org.apache.lucene.util.IOUtils;

/**
 * One change to the index. Readers see none of it until {@link #commit}, and then all of it. Closed or killed before
 * that, it leaves nothing but its last {@linkplain Checkpoints checkpoint}. Tables may be written from many threads.
 * Updates of one folder take {@linkplain UpdateTurn turns}.
 */
public final class IndexUpdate implements AutoCloseable {
    private final UpdateTurn turn;
    private final Map<String, String> origins;
    private final IndexSnapshot before;
    private final IndexWriter writer;
    private final Supplier<List<Link>> linksBefore;
    private final Set<TableName> tables;
    private final Set<TableName> changed;
    private final Set<String> attempts = ConcurrentHashMap.newKeySet();

    /** Tables begin and end under its read lock, so that a checkpoint finds each whole or among the attempts. */
    private final ReadWriteLock checkpointing = new ReentrantReadWriteLock();

    /** Whether stored links may name tables that are not shown any more. */
    private final boolean hasHiddenLinks;

    private Deferred deferred;
    private volatile boolean hasUnsavedTables;
    private volatile boolean hidesData;
    private String likeness;

    private IndexUpdate(UpdateTurn turn, Map<String, String> origins, boolean resumes) throws IOException {
        this.turn = turn;
        this.origins = origins;
        this.before = turn.readOrClear(origins, resumes);
        this.linksBefore = Suppliers.memoize(before::links);
        this.tables = new ConcurrentSkipListSet<>(before.tables());
        this.changed = new ConcurrentSkipListSet<>(before.contents().changed());
        this.deferred = before.deferred();
        this.writer = turn.writer(resumes);
        Set<String> dropped = Sets.difference(before.contents().origins().keySet(), before.sources());
        for (String source : dropped) {
            writer.deleteDocuments(new Term(Documents.SOURCE, source));
        }
        if (!dropped.isEmpty()) {
            writer.deleteDocuments(Documents.SCANS);
        }
        for (String attempt : before.contents().attempts()) {
            writer.deleteDocuments(new Term(Documents.ATTEMPT, attempt));
        }
        this.hasHiddenLinks = !dropped.isEmpty() || !changed.isEmpty();
        this.hidesData = hasHiddenLinks;
        // A source that leaves may take the leaders of groups with it.
        this.likeness = dropped.isEmpty() ? before.contents().likeness() : "";
    }

    /**
     * Waits for its turn, and starts an update where the last one ended or was stopped. Sources that are gone, or whose
     * settings changed, leave the index.
     *
     * @param origins gives a digest of each source's settings; it is asked once the wait is over
     * @param onWait runs now and then while another update is under way
     */
    public static IndexUpdate begin(
            Path folder, Supplier<Map<String, String>> origins, Cancellation cancellation, Runnable onWait) {
        return start(UpdateTurn.await(folder, cancellation, onWait), origins, true);
    }

    /** As {@link #begin}, but from what readers see. Committing it throws away the work of a stopped update. */
    public static IndexUpdate amend(Path folder, Supplier<Map<String, String>> origins) {
        return start(UpdateTurn.await(folder, new Cancellation(), () -> {}), origins, false);
    }

    /** Starts an update at once, unless another is under way or is waiting to be resumed. */
    public static Optional<IndexUpdate> beginIfIdle(Path folder, Supplier<Map<String, String>> origins) {
        Optional<IndexUpdate> update = UpdateTurn.ifFree(folder).map(turn -> start(turn, origins, true));
        if (update.isPresent() && !update.get().changed.isEmpty()) {
            update.get().close();
            return Optional.empty();
        }
        return update;
    }

    private static IndexUpdate start(UpdateTurn turn, Supplier<Map<String, String>> origins, boolean resumes) {
        try {
            return new IndexUpdate(turn, origins.get(), resumes);
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(turn);
            throw turn.failure(e);
        } catch (RuntimeException e) {
            IOUtils.closeWhileHandlingException(turn);
            throw e;
        }
    }

    /** The index as it was when this update began, with the tables that a stopped one had finished. */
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

    /** The tables that were written or removed since readers' index was made, by this update or a stopped one. */
    public Set<TableName> changed() {
        return Set.copyOf(changed);
    }

    /**
     * Replaces all that is known of a table. If profiling fails, what was known stays.
     *
     * @param profiling profiles the table, and hands its values to the sink
     */
    public StoredProfile put(TableName table, Function<ValueSink, StoredProfile> profiling) {
        Term attempt = new Term(Documents.ATTEMPT, UUID.randomUUID().toString());
        TableWriter documents = new TableWriter(table, attempt, document -> write(() -> writer.addDocument(document)));
        betweenCheckpoints(() -> attempts.add(attempt.text()));
        StoredProfile stored;
        try {
            stored = profiling.apply(documents);
            betweenCheckpoints(() -> {
                documents.finish(stored);
                writer.deleteDocuments(new BooleanQuery.Builder()
                        .add(new TermQuery(new Term(Documents.TABLE, Documents.id(table))), Occur.FILTER)
                        .add(new TermQuery(attempt), Occur.MUST_NOT)
                        .build());
                attempts.remove(attempt.text());
                tables.add(table);
                changed.add(table);
                hasUnsavedTables = true;
            });
        } catch (RuntimeException e) {
            if (writer.isOpen()) {
                write(() -> writer.deleteDocuments(attempt));
            }
            throw e;
        }
        if (before.profile(table).stream()
                .flatMap(old -> old.profile().columns().stream())
                .anyMatch(column -> stored.profile().column(column.name()).isEmpty())) {
            hidesData = true;
        }
        return stored;
    }

    /** Whether the similarity links were found with these settings, and no source has left since. */
    public boolean isLinkedBy(Likeness settings) {
        return settings.toString().equals(likeness);
    }

    /** Finds the light links among the tables as they now stand in this update, which are then to be committed. */
    public List<Link> findLightLinks(List<TableProfile> profiles, PlanRunner runner, Likeness settings) {
        try (DirectoryReader reader = DirectoryReader.open(writer)) {
            likeness = settings.toString();
            ScanMemory scans = new ScanMemory(before.scans(), changed());
            List<Link> links = LightLinks.find(profiles, new WholeValues(reader), runner, scans, settings);
            writer.updateDocument(Documents.SCANS, Documents.record(Documents.SCANS, scans.saved()));
            return links;
        } catch (IOException e) {
            throw turn.failure(e);
        } catch (UncheckedIOException e) {
            throw turn.failure(Objects.requireNonNull(e.getCause()));
        }
    }

    public void remove(TableName table) {
        betweenCheckpoints(() -> {
            writer.deleteDocuments(new Term(Documents.TABLE, Documents.id(table)));
            tables.remove(table);
            changed.add(table);
        });
        hidesData = true;
    }

    /** Sets what is left for later. Otherwise that stays as it was. */
    public void defer(Deferred links) {
        deferred = links;
    }

    public Deferred deferred() {
        return deferred;
    }

    /** Makes the tables that are finished durable, though not visible. */
    void checkpoint(Collection<String> listed) {
        checkpointing.writeLock().lock();
        try {
            if (hasUnsavedTables) {
                write(() -> save(listed, before.unfinished(), true));
                hasUnsavedTables = false;
            }
        } finally {
            checkpointing.writeLock().unlock();
        }
    }

    /**
     * Makes the update durable and visible.
     *
     * @param listed the sources whose tables were listed, which count as profiled from now on
     * @param links all links among the {@link #tables}
     * @param unfinished the tables that may lack links because some table could not be read
     */
    public void commit(Collection<String> listed, List<Link> links, Collection<TableName> unfinished) {
        write(() -> {
            if (hasHiddenLinks) {
                new LinkRecords(writer).replaceAll(links);
            } else {
                new LinkRecords(writer).replace(linksBefore(), links);
            }
            save(listed, unfinished, false);
        });
    }

    private void save(Collection<String> listed, Collection<TableName> unfinished, boolean isCheckpoint)
            throws IOException {
        Map<String, String> known = new HashMap<>(origins);
        known.keySet()
                .removeIf(
                        source -> !listed.contains(source) && !before.sources().contains(source));
        Contents contents = new Contents(
                UUID.randomUUID().toString(),
                known,
                tables(),
                List.copyOf(unfinished),
                deferred,
                likeness,
                isCheckpoint ? List.copyOf(changed) : List.of(),
                isCheckpoint ? List.copyOf(attempts) : List.of());
        writer.updateDocument(Documents.CONTENTS, Documents.record(Documents.CONTENTS, contents));
        if (hidesData && !isCheckpoint) {
            purge();
        }
        writer.setLiveCommitData(Commits.label(isCheckpoint).entrySet());
        writer.commit();
    }

    /** Lucene only marks documents as deleted. What the user took out must leave the disk too. */
    private void purge() throws IOException {
        writer.forceMergeDeletes(true);
        // That passes over the segments of a merge that is under way, and closing would abort it.
        while (writer.getDocStats().numDocs < writer.getDocStats().maxDoc) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            writer.forceMergeDeletes(true);
        }
    }

    @Override
    public void close() {
        IOUtils.closeWhileHandlingException(before::close, writer, turn);
    }

    private void betweenCheckpoints(IORunnable action) {
        checkpointing.readLock().lock();
        try {
            write(action);
        } finally {
            checkpointing.readLock().unlock();
        }
    }

    private void write(IORunnable action) {
        try {
            action.run();
        } catch (IOException e) {
            throw turn.failure(e);
        }
    }
}
