package dev.weft.mediator.view;

import com.google.common.base.Suppliers;
import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.history.Tree;
import dev.weft.mediator.view.store.Draft;
import dev.weft.mediator.view.store.ViewStore;
import dev.weft.mediator.workspace.Digest;
import dev.weft.mediator.workspace.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Where builds lie: one folder for each definition on each branch. A branch without a folder of its own reads another's,
 * and gets links to those files before they can change. Files never change, so sharing them takes no room.
 */
public final class Shelf {
    private final Workspace workspace;
    private final History history;

    public Shelf(Workspace workspace, History history) {
        this.workspace = workspace;
        this.history = history;
    }

    /** The build that the current branch reads. Its files stay until the job ends. */
    public Optional<Build> find(Definition view, ViewJob job) {
        return open(own(view), job).or(() -> nearest(view, job.inForce(), job));
    }

    /** The current branch's store of a view, which it may now change without loss to any other. */
    ViewStore forWriting(Definition view, ViewJob job) {
        branches().forEach((branch, inForce) -> {
            if (inForce.definitions().contains(view)) {
                share(view, branch, inForce, job);
            }
        });
        return new ViewStore(own(view));
    }

    /** Deletes the builds of what a branch no longer has. */
    public void tidy(ViewJob job) {
        // Listed before the history is read, so that a view that is saved meanwhile keeps its files.
        List<Path> folders = folders("");
        Set<Path> wanted = new HashSet<>();
        if (!folders.isEmpty()) {
            branches()
                    .forEach((branch, inForce) -> inForce.definitions().stream()
                            .filter(Definition::isStored)
                            .forEach(view -> {
                                share(view, branch, inForce, job);
                                wanted.add(folder(view, branch));
                            }));
        }
        folders.stream()
                .filter(folder -> !wanted.contains(folder))
                .forEach(folder -> delete(folder, job.cancellation()));
    }

    private static void delete(Path folder, Cancellation cancellation) {
        new ViewStore(folder).delete(cancellation);
        Build.stamp(folder).toFile().delete();
    }

    private Map<String, InForce> branches() {
        Tree tree = history.tree();
        Map<String, InForce> branches = new LinkedHashMap<>();
        tree.branches()
                .forEach(branch ->
                        branches.put(branch.name(), tree.timeline(branch).inForce()));
        return branches;
    }

    private void share(Definition view, String branch, InForce inForce, ViewJob job) {
        Path target = folder(view, branch);
        if (Files.exists(target)) {
            return;
        }
        nearest(view, inForce, job).ifPresent(build -> {
            try (Draft turn = new ViewStore(target).edit(job.session(), job.cancellation())) {
                if (turn.present().isEmpty()) {
                    Files.createDirectories(target);
                    for (Path file : list(build.folder()).toList()) {
                        Files.createLink(target.resolve(file.getFileName()), file);
                    }
                }
            } catch (IOException noLinksOrReplacedMeanwhile) {
                // The store takes a folder with files missing for one that is not built.
            }
        });
    }

    /** Of any branch's builds, one that was made under the same decisions, and else the latest from this branch's own past. */
    private Optional<Build> nearest(Definition view, InForce inForce, ViewJob job) {
        DecidedMarks decided = new DecidedMarks(inForce, job.config());
        Supplier<Tree> tree = Suppliers.memoize(history::tree);
        List<Build> latestFirst = folders(prefix(view)).stream()
                .flatMap(folder -> open(folder, job).stream())
                .sorted(Comparator.comparing((Build build) -> build.snapshot().builtAt())
                        .reversed())
                .toList();
        return latestFirst.stream()
                .filter(build -> decided.allow(build.basis()))
                .findFirst()
                .or(() -> latestFirst.stream()
                        .filter(build -> tree.get()
                                .leadsThrough(inForce.step(), build.basis().step()))
                        .findFirst());
    }

    private static Optional<Build> open(Path folder, ViewJob job) {
        return Files.exists(folder)
                ? new ViewStore(folder)
                        .open(job.session())
                        .flatMap(snapshot -> Basis.of(snapshot).map(basis -> new Build(folder, snapshot, basis)))
                : Optional.empty();
    }

    private List<Path> folders(String prefix) {
        return list(workspace.viewCache())
                .filter(path -> path.getFileName().toString().startsWith(prefix) && Files.isDirectory(path))
                .toList();
    }

    private static Stream<Path> list(Path folder) {
        return Stream.of(Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]))
                .map(File::toPath);
    }

    private Path own(Definition view) {
        return folder(view, history.branch());
    }

    private Path folder(Definition view, String branch) {
        return workspace.viewCache().resolve(prefix(view) + Digest.of(branch));
    }

    private static String prefix(Definition view) {
        return Digest.of(view.name().length() + ":" + view.name() + view.body()) + "-";
    }
}
