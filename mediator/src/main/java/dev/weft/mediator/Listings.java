package dev.weft.mediator;

import static dev.weft.adapters.data.DataType.BIGINT;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Detached;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Source;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.workspace.Config;
import dev.weft.mediator.workspace.Location;
import dev.weft.mediator.workspace.SourceEntry;
import dev.weft.mediator.workspace.Sources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a workspace holds, as rows. */
final class Listings {
    private Listings() {}

    /** What a source answered when asked for its tables. */
    private record Answer(
            SourceEntry entry,
            @Nullable String kind,
            List<TableName> tables,
            List<String> notes,
            @Nullable String problem) {}

    static Result sources(Sources sources, List<SourceEntry> entries, Cancellation cancellation) {
        List<Field> fields = List.of(
                new Field("source", TEXT),
                new Field("kind", TEXT),
                new Field("location", TEXT),
                new Field("tables", BIGINT),
                new Field("status", TEXT));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Answer answer : askAll(sources, entries, cancellation)) {
            rows.add(Arrays.asList(
                    answer.entry().name(),
                    answer.kind(),
                    Location.hidePassword(answer.entry().location()),
                    answer.problem() == null ? Long.valueOf(answer.tables().size()) : null,
                    answer.problem() == null ? "ok" : answer.problem()));
        }
        return new Result(Rows.of(fields, rows), List.of());
    }

    static Result tables(Sources sources, Config config, Cancellation cancellation) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (Answer answer : askAll(sources, config, cancellation)) {
            answer.tables().stream()
                    .sorted()
                    .forEach(table -> rows.add(Arrays.asList(table.toString(), answer.kind())));
            notes.addAll(answer.notes());
            if (answer.problem() != null) {
                notes.add("The tables of " + answer.entry().name() + " are missing here. " + answer.problem());
            }
        }
        return new Result(Rows.of(List.of(new Field("table", TEXT), new Field("kind", TEXT)), rows), notes);
    }

    /** The tables that each source has now, or why it does not tell. */
    static List<SourceTables> current(
            Sources sources, Config config, Function<SourceEntry, SourceTables> known, Cancellation cancellation) {
        return askAll(sources, config, cancellation).stream()
                .map(answer -> answer.problem() == null
                        ? known.apply(answer.entry()).having(answer.tables())
                        : known.apply(answer.entry()).failing(answer.problem()))
                .toList();
    }

    static Result declarations(InForce inForce) {
        List<List<String>> rows = inForce.definitions().stream()
                .filter(it -> it.kind() != Definition.Kind.VIEW)
                .map(it -> List.of(
                        it.name(),
                        it.kind().toString(),
                        "CREATE " + it.kind().name() + " " + SqlNames.identifier(it.name()) + " " + it.body()))
                .toList();
        return new Result(
                Rows.of(List.of(new Field("name", TEXT), new Field("kind", TEXT), new Field("sql", TEXT)), rows),
                List.of());
    }

    private static List<Answer> askAll(Sources sources, Config config, Cancellation cancellation) {
        return askAll(sources, config.sources(), cancellation);
    }

    /** Asks all sources at once, so that those that do not answer cost one wait between them. */
    private static List<Answer> askAll(Sources sources, List<SourceEntry> entries, Cancellation cancellation) {
        List<Detached<Answer>> answers = entries.stream()
                .map(entry -> new Detached<>(() -> ask(sources, entry, cancellation)))
                .toList();
        return answers.stream().map(answer -> answer.await(cancellation)).toList();
    }

    private static Answer ask(Sources sources, SourceEntry entry, Cancellation cancellation) {
        String kind = null;
        try {
            kind = sources.kind(entry);
            Source source = sources.open(entry);
            source.check();
            return new Answer(entry, kind, source.tables(cancellation), source.notes(), null);
        } catch (WeftException e) {
            return new Answer(entry, kind, List.of(), List.of(), e.getMessage());
        }
    }
}
