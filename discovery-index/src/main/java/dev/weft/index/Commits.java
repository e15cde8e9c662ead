package dev.weft.index;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexCommit;
import org.apache.lucene.index.IndexDeletionPolicy;
import org.apache.lucene.store.Directory;

/**
 * The two kinds of commit. Readers open the last <i>published</i> one. A <i>checkpoint</i> holds the tables that a run
 * has finished so far, and only the next run opens it. As a deletion policy, this keeps the last of each.
 */
final class Commits extends IndexDeletionPolicy {
    private static final String CHECKPOINT_KEY = "weft.checkpoint";

    static Map<String, String> label(boolean isCheckpoint) {
        return Map.of(Documents.FORMAT_KEY, Documents.FORMAT, CHECKPOINT_KEY, String.valueOf(isCheckpoint));
    }

    static boolean isCheckpoint(IndexCommit commit) throws IOException {
        return Boolean.parseBoolean(commit.getUserData().get(CHECKPOINT_KEY));
    }

    /** The last commit of this release's format, which may be a checkpoint only if that is asked for. */
    static Optional<IndexCommit> last(Directory directory, boolean orCheckpoint) throws IOException {
        if (DirectoryReader.indexExists(directory)) {
            for (IndexCommit commit : Lists.reverse(DirectoryReader.listCommits(directory))) {
                if (Documents.FORMAT.equals(commit.getUserData().get(Documents.FORMAT_KEY))
                        && (orCheckpoint || !isCheckpoint(commit))) {
                    return Optional.of(commit);
                }
            }
        }
        return Optional.empty();
    }

    /** Differs after any commit, and once the folder was deleted or replaced. No file is opened. */
    static Set<String> stamp(Path folder) throws IOException {
        Set<String> stamp = new HashSet<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "segments_*")) {
                for (Path file : files) {
                    stamp.add(file.getFileName() + " " + stampOfFile(file));
                }
            }
        }
        return stamp;
    }

    private static String stampOfFile(Path file) throws IOException {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.lastModifiedTime() + " " + attributes.size() + " " + attributes.fileKey();
        } catch (NoSuchFileException replacedMeanwhile) {
            return "gone";
        }
    }

    @Override
    public void onInit(List<? extends IndexCommit> commits) throws IOException {
        onCommit(commits);
    }

    @Override
    public void onCommit(List<? extends IndexCommit> commits) throws IOException {
        boolean isLast = true;
        boolean hasPublished = false;
        for (IndexCommit commit : Lists.reverse(commits)) {
            if (!isLast && (hasPublished || isCheckpoint(commit))) {
                commit.delete();
            }
            hasPublished = hasPublished || !isCheckpoint(commit);
            isLast = false;
        }
    }
}
