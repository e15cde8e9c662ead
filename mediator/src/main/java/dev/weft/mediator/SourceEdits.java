package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Detached;
import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.wording.Plurals;
import dev.weft.mediator.discovery.Indexes;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.workspace.Admission;
import dev.weft.mediator.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Adds and removes sources, as far as the caller may. */
record SourceEdits(Jobs jobs, Optional<Confinement> confinement) {
    Result add(SourceRequest request, Cancellation cancellation) {
        jobs.history().checkMay("add a source");
        if (request.writable() && confinement.isPresent()) {
            throw Confinement.refusal("A source that is added through the server cannot be writable.");
        }
        Workspace workspace = jobs.workspace();
        boolean isNew = !workspace.exists();
        Admission admission = new Admission(workspace, confinement);
        Admission.Tested source = new Detached<>(() -> admission.test(
                        request.name(), request.location(), request.include(), request.exclude(), request.driver()))
                .await(cancellation);
        admission.save(request.writable() ? source.writable() : source);
        List<String> notes = new ArrayList<>();
        if (isNew) {
            notes.add("Made a workspace in " + workspace.root() + ".");
        }
        notes.add(
                source.isKnown()
                        ? "Saved the password of " + request.name() + "."
                        : "Added " + request.name() + ", with " + Plurals.count(source.tables(), "table") + ".");
        notes.addAll(source.notes());
        return Result.done(notes);
    }

    Result remove(String source) {
        jobs.history().checkMay("remove a source");
        String name = jobs.workspace().config().source(source).name();
        List<String> readers = jobs.history().inForce().mentioning(name).stream()
                .map(Definition::name)
                .toList();
        jobs.sources().remove(name);
        Indexes.dropRemovedSources(jobs.workspace());
        List<String> notes = new ArrayList<>(List.of("Removed " + name + "."));
        if (!readers.isEmpty()) {
            notes.add("These views and declarations may not work without it: " + String.join(", ", readers) + ".");
        }
        return Result.done(notes);
    }
}
