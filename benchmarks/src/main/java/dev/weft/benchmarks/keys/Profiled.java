package dev.weft.benchmarks.keys;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.duckdb.DuckDbEngine;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.keys.data.Database;
import dev.weft.benchmarks.keys.data.Reference;
import dev.weft.linkage.link.LinkFinder;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.link.TrainingExample;
import dev.weft.linkage.link.model.Feature;
import dev.weft.linkage.link.model.Features;
import dev.weft.linkage.link.model.LinkModel;
import dev.weft.linkage.profile.Profiler;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.semantic.TypeLibrary;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.federation.Session;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.workspace.Admission;
import dev.weft.mediator.workspace.Config;
import dev.weft.mediator.workspace.Sources;
import dev.weft.mediator.workspace.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A database as CSV files in a workspace, profiled once, in which links can be found with any model. */
final class Profiled implements AutoCloseable {
    private final Database database;
    private final Scratch scratch = new Scratch();
    private final Sources sources;
    private final DuckDbEngine engine;
    private final Catalog catalog;
    private final TypeLibrary types;
    private final List<TableProfile> profiles = new ArrayList<>();

    Profiled(Database database) throws IOException {
        this.database = database;
        Workspace workspace = new Workspace(scratch.folder().resolve("workspace"));
        sources = new Sources(workspace);
        Admission admission = new Admission(workspace, Optional.empty());
        for (String source : database.write(scratch.folder())) {
            admission.save(admission.test(
                    source, scratch.folder().resolve(source).toString(), List.of(), List.of(), List.of()));
        }
        workspace.prepare();
        Config config = workspace.config();
        types = config.types();
        catalog = new Catalog(sources.of(config), InForce.NOTHING, new Cancellation());
        engine = new DuckDbEngine(workspace.cache(), sources.scannedPaths(config), config.memoryLimit());
        for (String source : catalog.sourceNames()) {
            for (TableName table : catalog.source(source).tables(new Cancellation())) {
                try (PlanRunner runner = runner()) {
                    profiles.add(new Profiler(runner, types).profile(table, (column, value) -> {}));
                }
            }
        }
    }

    private PlanRunner runner() {
        return new Session(
                engine, Optional.empty(), Readings.raw(catalog), table -> Optional.empty(), new Cancellation(), true);
    }

    /** The foreign keys that {@code weft profile} would find with this model. */
    Set<Reference> foreignKeys(LinkModel model) {
        Set<TableName> all = profiles.stream().map(TableProfile::name).collect(Collectors.toSet());
        try (PlanRunner runner = runner()) {
            return new LinkFinder(runner, types, profiles, List.of(), all, Map.of())
                    .find(model, table -> false, table -> {}).links().stream()
                            .filter(link -> link.kind() == LinkKind.FOREIGN_KEY)
                            .map(link -> Reference.of(
                                    link.fromTable().toString(),
                                    link.fromColumns(),
                                    link.toTable().toString(),
                                    link.toColumns()))
                            .collect(Collectors.toCollection(LinkedHashSet::new));
        }
    }

    /** The inclusions, labelled by the known keys. */
    List<Labelled> examples() {
        List<Labelled> labelled = new ArrayList<>();
        try (PlanRunner runner = runner()) {
            for (TrainingExample example : TrainingExample.among(runner, profiles)) {
                Reference reference = Reference.of(
                        example.from().toString(),
                        example.columns(),
                        example.to().toString(),
                        example.key());

                boolean isKey = database.references().contains(reference);
                if (isKey || !(isPartOfWider(reference) || isMirrored(reference, example.features()))) {
                    labelled.add(new Labelled(example.features(), isKey));
                }
            }
        }
        return labelled;
    }

    /** Between two columns with the same name and values, the direction is a matter of taste. */
    private boolean isMirrored(Reference reference, Features features) {
        return features.get(Feature.KEY_RANK) < 1
                && reference.columns().equals(reference.key())
                && database.references()
                        .contains(Reference.of(reference.to(), reference.key(), reference.from(), reference.columns()));
    }

    /** Such a link often holds and is only left unsaid, so it teaches nothing. */
    private boolean isPartOfWider(Reference reference) {
        return database.references().stream()
                .anyMatch(wider -> wider.from().equals(reference.from())
                        && wider.columns().size() > reference.columns().size()
                        && wider.columns().containsAll(reference.columns()));
    }

    @Override
    public void close() throws IOException {
        try (scratch;
                sources) {
            engine.close();
        }
    }
}
