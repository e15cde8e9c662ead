package dev.weft.mediator.writeback;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static dev.weft.mediator.workspace.Folders.real;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.write.CellUpdate;
import dev.weft.adapters.write.CopyWriter;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.workspace.Folders;
import dev.weft.mediator.workspace.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.StreamSupport;

/** Where corrected copies go: never where a source would read them, and over no file but an untouched earlier copy. */
final class CopyFolder {
    private final Path workspace;
    private final Set<Path> scanned;
    private final History history;
    private final Map<CellUpdate, Path> places = new HashMap<>();

    /** @param scanned the real paths of all sources of files */
    CopyFolder(Path workspace, Set<Path> scanned, History history) {
        this.workspace = real(workspace);
        this.scanned = scanned;
        this.history = history;
    }

    /** Writes the plan's copies, records them if they are new, and returns a note on each. */
    List<String> write(WritePlan plan, CopyWriter writer, Optional<Path> chosen, Cancellation cancellation) {
        Path usual = workspace.resolve("corrected").resolve(plan.source());
        Path folder = chosen.orElse(
                isRead(real(usual)) ? workspace.resolve(".corrected").resolve(plan.source()) : usual);
        List<CopyWriter.Copy> copies = writer.copies(plan.open(), plan.report(), cancellation);
        copies.forEach(copy -> requireUnread(real(folder.resolve(copy.name()))));
        Map<String, String> earlier = earlier();
        Map<String, String> digests = new TreeMap<>();
        List<String> notes = new ArrayList<>();
        for (CopyWriter.Copy copy : copies) {
            Path target = real(folder.resolve(copy.name()));
            String name = (target.startsWith(workspace) ? workspace.relativize(target) : target).toString();
            Folders.make(target.resolveSibling(""));
            WholeFile.write(target, part -> {
                copy.writeTo(part);
                String digest = digest(part);
                if (Files.exists(target)
                        && !List.of(digest, earlier.getOrDefault(name, digest)).contains(digest(target))) {
                    throw new WeftException(
                            ErrorCode.ALREADY_EXISTS,
                            target
                                    + " is not a copy as Weft left it, so it is kept. Move it, or name another folder with --to.");
                }
                digests.put(name, digest);
            });
            copy.cells().forEach(cell -> places.put(cell, target));
            notes.add("The corrected copy of " + copy.name() + " is " + target + ".");
        }
        if (!earlier.entrySet().containsAll(digests.entrySet())) {
            history.save(now -> Optional.of(Change.WriteBack.copied(plan.source(), plan.openCells(), digests)))
                    .ifPresent(step -> notes.add("Saved as step " + step.id() + "."));
        }
        return notes;
    }

    /** The copy that a correction was written to. */
    String placeOf(CellUpdate cell) {
        return String.valueOf(places.get(cell));
    }

    /** The digest of the last copy at each path. */
    private Map<String, String> earlier() {
        Map<String, String> digests = new HashMap<>();
        for (Step step : history.steps()) {
            if (step.change() instanceof Change.WriteBack written) {
                digests.putAll(written.copies());
            }
        }
        return digests;
    }

    private void requireUnread(Path target) {
        if (isRead(target)) {
            throw invalidArgument("A copy at " + target
                    + " would lie where a source reads its tables. Name another folder with --to.");
        }
    }

    /** A source passes over what is hidden. */
    private boolean isRead(Path path) {
        return scanned.stream()
                .anyMatch(root -> path.startsWith(root)
                        && StreamSupport.stream(root.relativize(path).spliterator(), false)
                                .noneMatch(name -> name.toString().startsWith(".")));
    }

    private static String digest(Path file) throws IOException {
        return MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString();
    }
}
