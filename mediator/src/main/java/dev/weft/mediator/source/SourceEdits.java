package dev.weft.mediator.source;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Detached;
import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.wording.Plurals;
import dev.weft.mediator.discovery.Indexes;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.History;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.workspace.Sources;
import dev.weft.mediator.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Adds and removes sources, as far as the caller may. */
public record SourceEdits(Workspace workspace, Sources sources, History history, Optional<Confinement> confinement) {
    public Answer add(
            String name,
            String location,
            List<String> include,
            List<String> exclude,
            List<Path> driver,
            boolean writable,
            Cancellation cancellation) {
        history.checkMay("add a source");
        if (writable && confinement.isPresent()) {
            throw Confinement.refusal("A source that is added through the server cannot be writable.");
        }
        boolean isNew = !workspace.exists();
        Sources.Tested source = new Detached<>(
                        () -> sources.test(name, location, include, exclude, driver, confinement))
                .await(cancellation);
        sources.save(writable ? source.writable() : source);
        String saved = source.isKnown()
                ? "Saved the password of " + name + "."
                : "Added " + name + ", with " + Plurals.count(source.tables(), "table") + ".";
        List<String> notes =
                new ArrayList<>(isNew ? List.of("Made a workspace in " + workspace.root() + ".") : List.of());
        notes.add(saved);
        notes.addAll(source.notes());
        return Answer.done(notes);
    }

    public Answer remove(String source) {
        history.checkMay("remove a source");
        String name = workspace.config().source(source).name();
        List<String> views = history.inForce().mentioning(name).stream()
                .map(Definition::name)
                .toList();
        sources.remove(name);
        Indexes.dropRemovedSources(workspace);
        return Answer.done(
                views.isEmpty()
                        ? List.of("Removed " + name + ".")
                        : List.of(
                                "Removed " + name + ".",
                                "These views and declarations may not work without it: " + String.join(", ", views)
                                        + "."));
    }
}
