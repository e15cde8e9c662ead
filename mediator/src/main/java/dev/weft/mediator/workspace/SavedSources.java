package dev.weft.mediator.workspace;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.weft.adapters.error.WeftException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Changes {@code weft.yaml} and the secrets together, for one thread and process at a time. */
record SavedSources(Workspace workspace) {
    /** A file lock belongs to the whole process, so threads take turns here first. */
    private static final Object EDITING = new Object();

    /** Writes a new source to {@code weft.yaml}, and its password to the secrets. */
    void add(SourceEntry entry, String location, @Nullable String password) {
        edit(() -> {
            String text = workspace.configText();
            ConfigReader.read(text, workspace.configFile()).checkFree(entry.name());
            String edited = new ConfigEditor(text, workspace.configFile()).add(entry);
            // A source of this name may have been taken out by hand.
            forget(entry.name());
            if (password != null) {
                workspace.secrets().put(entry.name(), location, password);
            }
            try {
                WholeFile.write(workspace.configFile(), part -> Files.writeString(part, edited));
            } catch (WeftException e) {
                workspace.secrets().remove(entry.name());
                throw e;
            }
        });
    }

    void replacePassword(String source, String location, String password) {
        edit(() -> workspace.secrets().put(source, location, password));
    }

    /** Takes a source out of {@code weft.yaml}, with its password and caches. */
    void remove(String source) {
        edit(() -> {
            String edited = new ConfigEditor(workspace.configText(), workspace.configFile()).remove(source);
            WholeFile.write(workspace.configFile(), part -> Files.writeString(part, edited));
            forget(source);
        });
    }

    private void forget(String source) {
        workspace.secrets().remove(source);
        Folders.delete(workspace.sourceCache(source));
    }

    private void edit(Runnable change) {
        workspace.prepare();
        Path lock = workspace.lockFile();
        synchronized (EDITING) {
            try (FileChannel channel = FileChannel.open(lock, CREATE, WRITE)) {
                channel.lock();
                change.run();
            } catch (IOException e) {
                throw FileFailure.writing(lock, e);
            }
        }
    }
}
