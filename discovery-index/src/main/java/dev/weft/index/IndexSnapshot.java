package dev.weft.index;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.similar.ScanMemory;
import dev.weft.linkage.store.GraphStore;
import dev.weft.linkage.store.StoredProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexCommit;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;

/**
 * The index as the last finished profile run left it. It never waits for a writer, and does not see later runs.
 *
 * <p>It shows a source only under the settings that it was profiled with. So what was removed or excluded since then
 * is in no answer, even before the next run takes it off the disk.
 */
public final class IndexSnapshot implements GraphStore, AutoCloseable {
    private final Path folder;
    private final IndexReader reader;
    private final IndexSearcher searcher;
    private final StoredRecords records;
    private final Supplier<Numbering> places;
    private final AtomicBoolean closed = new AtomicBoolean();

    private IndexSnapshot(Path folder, IndexSearcher searcher, StoredRecords records, Supplier<Numbering> places) {
        this.folder = folder;
        this.reader = searcher.getIndexReader();
        this.searcher = searcher;
        this.records = records;
        this.places = places;
    }

    /**
     * Opens the index in a folder, which is empty if there is none. Writes nothing.
     *
     * @param origins for each source of the workspace, a digest of its present settings
     */
    static IndexSnapshot open(Path folder, Map<String, String> origins) {
        return open(folder, origins, false);
    }

    static IndexSnapshot open(Path folder, Map<String, String> origins, boolean orCheckpoint) {
        IndexReader reader = null;
        try {
            reader = reader(folder, orCheckpoint);
            IndexSearcher searcher = new IndexSearcher(reader);
            StoredRecords records = new StoredRecords(reader, origins, e -> damaged(folder, e));
            return new IndexSnapshot(folder, searcher, records, Suppliers.memoize(() -> places(searcher, records)));
        } catch (IOException | IllegalArgumentException | WeftException e) {
            IOUtils.closeWhileHandlingException(reader);
            throw damaged(folder, e);
        }
    }

    /** A writer may replace a commit while it is being looked for or opened. Then the next one is taken. */
    private static IndexReader reader(Path folder, boolean orCheckpoint) throws IOException {
        while (Files.isDirectory(folder)) {
            Set<String> stamp = Commits.stamp(folder);
            try {
                // The directory holds nothing open, so it needs no closing.
                Optional<IndexCommit> commit = Commits.last(directory(folder), orCheckpoint);
                if (commit.isPresent()) {
                    return DirectoryReader.open(commit.get());
                }
                if (stamp.equals(Commits.stamp(folder))) {
                    break;
                }
            } catch (IOException e) {
                if (stamp.equals(Commits.stamp(folder))) {
                    throw e;
                }
            }
        }
        return new MultiReader();
    }

    /** The same snapshot, to be closed apart. */
    IndexSnapshot share() {
        reader.incRef();
        return new IndexSnapshot(folder, searcher, records, places);
    }

    /** Whether the two were opened on one commit, with the same sources. */
    public boolean isSameAs(IndexSnapshot other) {
        return contents().id().equals(other.contents().id()) && sources().equals(other.sources());
    }

    ScanMemory.Saved scans() {
        return records.scans();
    }

    /** Whether a read has failed. A thread that is interrupted while it reads closes the file for all. */
    boolean hasFailed() {
        return records.hasFailed();
    }

    /** The folder, without Lucene's own lock: {@link IndexUpdate} holds one for longer. */
    static Directory directory(Path folder) throws IOException {
        return new NIOFSDirectory(folder, NoLockFactory.INSTANCE);
    }

    /** The sources that were profiled under their present settings. */
    public Set<String> sources() {
        return records.sources();
    }

    @Override
    public List<TableName> tables() {
        return records.tables();
    }

    @Override
    public Optional<StoredProfile> profile(TableName table) {
        return records.profile(table);
    }

    @Override
    public List<Link> joins() {
        return records.joins();
    }

    @Override
    public List<Link> joins(TableName table) {
        return records.joins(table);
    }

    @Override
    public List<Link> links(TableName table) {
        return records.links(table);
    }

    @Override
    public List<Link> links() {
        return records.links();
    }

    /** The tables that may lack links because some table could not be read. */
    public List<TableName> unfinished() {
        return contents().unfinished().stream().filter(records::shows).toList();
    }

    /** What a quick profile left out. */
    public Deferred deferred() {
        Deferred all = contents().deferred();
        return new Deferred(Set.copyOf(Sets.filter(all.tables(), records::shows)), all.answered());
    }

    /** Searches among some sources, or all if none is given, and likewise among the columns of some semantic types. */
    public Finder finder(Set<String> wantedSources, Set<String> types) {
        Set<String> shown = wantedSources.isEmpty() ? sources() : Sets.intersection(wantedSources, sources());
        return new Finder(searcher, places.get(), shown, types, records::failure);
    }

    private static Numbering places(IndexSearcher searcher, StoredRecords records) {
        try {
            return new Numbering(searcher.getIndexReader());
        } catch (IOException e) {
            throw records.failure(e);
        }
    }

    Contents contents() {
        return records.contents();
    }

    /** Reads every file through, and fails if one does not match its checksum. */
    void verify() throws IOException {
        for (var segment : reader.leaves()) {
            segment.reader().checkIntegrity();
        }
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            IOUtils.closeWhileHandlingException(reader::decRef);
        }
    }

    static WeftException damaged(Path folder, Exception cause) {
        return new WeftException(
                ErrorCode.BAD_WORKSPACE,
                "Cannot read the index in " + folder + ". Run `weft profile` to build it again.",
                cause);
    }
}
