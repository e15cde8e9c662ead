package dev.weft.index;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.store.GraphStore;
import dev.weft.linkage.store.StoredProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The index as the last finished profile run left it. It never waits for a writer, and does not see later runs.
 *
 * <p>It shows a source only under the settings that it was profiled with. So what was removed or excluded since then
 * is in no answer, even before the next run takes it off the disk.
 */
public final class IndexSnapshot implements GraphStore, AutoCloseable {
    private final Path folder;
    private final @Nullable Directory directory;
    private final IndexReader reader;
    private final IndexSearcher searcher;
    private final Records records;

    private IndexSnapshot(Path folder, @Nullable Directory directory, IndexReader reader, Map<String, String> origins) {
        this.folder = folder;
        this.directory = directory;
        this.reader = reader;
        this.searcher = new IndexSearcher(reader);
        this.records = new Records(reader, origins, e -> damaged(folder, e));
    }

    /**
     * Opens the index in a folder, which is empty if there is none. Writes nothing.
     *
     * @param origins for each source of the workspace, a digest of its present settings
     */
    public static IndexSnapshot open(Path folder, Map<String, String> origins) {
        Directory directory = null;
        DirectoryReader reader = null;
        try {
            directory = Files.isDirectory(folder) ? directory(folder) : null;
            if (directory != null && DirectoryReader.indexExists(directory)) {
                reader = DirectoryReader.open(directory);
                if (Documents.FORMAT.equals(
                        reader.getIndexCommit().getUserData().get(Documents.FORMAT_KEY))) {
                    return new IndexSnapshot(folder, directory, reader, origins);
                }
            }
            IOUtils.close(reader, directory);
            return new IndexSnapshot(folder, null, new MultiReader(), origins);
        } catch (IOException | IllegalArgumentException | WeftException e) {
            IOUtils.closeWhileHandlingException(reader, directory);
            throw damaged(folder, e);
        }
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

    /** The tables whose links are still to be found. */
    public List<TableName> unfinished() {
        return contents().unfinished().stream().filter(records::shows).toList();
    }

    /**
     * The tables and columns that best match some words. Any text is a valid search.
     *
     * @param types the semantic types of which a column must have one, or none. With types, the text may be blank.
     */
    public List<Hit> search(String text, Set<String> types, int limit) {
        Set<String> sources = sources();
        try {
            if (types.isEmpty()) {
                return new KeywordSearch(searcher, sources, place -> true, text).best(limit);
            }
            TypeSearch typed = new TypeSearch(searcher, sources, types);
            return text.isBlank()
                    ? typed.all(limit)
                    : new KeywordSearch(searcher, sources, typed::has, text).best(limit);
        } catch (IOException e) {
            throw damaged(folder, e);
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
        IOUtils.closeWhileHandlingException(reader, directory);
    }

    private static WeftException damaged(Path folder, Exception cause) {
        return new WeftException(
                ErrorCode.BAD_WORKSPACE,
                "Cannot read the index in " + folder + ". Run `weft profile` to build it again.",
                cause);
    }
}
