package dev.weft.index;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.LockObtainFailedException;
import org.apache.lucene.store.NativeFSLockFactory;
import org.apache.lucene.util.IOUtils;

/** The sole right, among all threads and processes, to change the files in an index's folder. */
final class UpdateTurn implements Closeable {
    private static final String LOCK = "update.lock";

    private final Path folder;
    private final Directory directory;
    private final Lock lock;

    private UpdateTurn(Path folder, Directory directory, Lock lock) {
        this.folder = folder;
        this.directory = directory;
        this.lock = lock;
    }

    /** Waits for the turn, and runs {@code onWait} now and then while another has it. */
    static UpdateTurn await(Path folder, Cancellation cancellation, Runnable onWait) {
        while (true) {
            cancellation.check();
            Optional<UpdateTurn> turn = ifFree(folder);
            if (turn.isPresent()) {
                return turn.get();
            }
            onWait.run();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
        }
    }

    static Optional<UpdateTurn> ifFree(Path folder) {
        Directory directory = null;
        try {
            directory = IndexSnapshot.directory(folder);
            return Optional.of(
                    new UpdateTurn(folder, directory, NativeFSLockFactory.INSTANCE.obtainLock(directory, LOCK)));
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(directory);
            if (e instanceof LockObtainFailedException) {
                return Optional.empty();
            }
            throw failure(folder, e);
        }
    }

    /**
     * The index as it stands. All of it can be worked out again, so a damaged one is dropped.
     *
     * @param resumes whether a stopped update's checkpoint counts
     */
    IndexSnapshot readOrClear(Map<String, String> origins, boolean resumes) throws IOException {
        IndexSnapshot snapshot = null;
        try {
            snapshot = IndexSnapshot.open(folder, origins, resumes);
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

    /** A writer that goes on from the commit that {@link #readOrClear} reads. */
    IndexWriter writer(boolean resumes) throws IOException {
        IndexWriterConfig config = new IndexWriterConfig(WordAnalyzer.INSTANCE)
                .setOpenMode(IndexWriterConfig.OpenMode.CREATE)
                .setIndexDeletionPolicy(new Commits())
                .setCommitOnClose(false)
                .setRAMBufferSizeMB(48)
                .setMergePolicy(new TieredMergePolicy().setForceMergeDeletesPctAllowed(0));
        Commits.last(directory, resumes)
                .ifPresent(commit ->
                        config.setOpenMode(IndexWriterConfig.OpenMode.APPEND).setIndexCommit(commit));
        return new IndexWriter(directory, config);
    }

    WeftException failure(IOException cause) {
        return failure(folder, cause);
    }

    private static WeftException failure(Path folder, IOException cause) {
        return new WeftException(
                ErrorCode.WRITE_FAILED,
                "Cannot write the index in " + folder + " (" + cause.getMessage()
                        + "). Check the folder's permissions and free space.",
                cause);
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(lock, directory);
    }
}
