package dev.weft.mediator.listing;

import static dev.weft.adapters.data.DataType.BIGINT;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Detached;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Source;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.workspace.Location;
import dev.weft.mediator.workspace.SourceEntry;
import dev.weft.mediator.workspace.Sources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks the sources for their tables, and lists what they say. */
public final class SourceListings {
    private SourceListings() {}

    /** What a source answered when asked for its tables. */
    public record Reply(
            SourceEntry entry,
            @Nullable String kind,
            List<TableName> tables,
            List<String> notes,
            @Nullable String problem) {}

    public static Answer sources(Sources sources, List<SourceEntry> entries, Cancellation cancellation) {
        List<Field> fields = List.of(
                new Field("source", TEXT),
                new Field("kind", TEXT),
                new Field("location", TEXT),
                new Field("tables", BIGINT),
                new Field("status", TEXT));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Reply reply : askAll(sources, entries, cancellation)) {
            rows.add(Arrays.asList(
                    reply.entry().name(),
                    reply.kind(),
                    Location.hidePassword(reply.entry().location()),
                    reply.problem() == null ? Long.valueOf(reply.tables().size()) : null,
                    reply.problem() == null ? "ok" : reply.problem()));
        }
        return new Answer(Rows.of(fields, rows), List.of());
    }

    public static Answer tables(Sources sources, List<SourceEntry> entries, Cancellation cancellation) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (Reply reply : askAll(sources, entries, cancellation)) {
            reply.tables().stream().sorted().forEach(table -> rows.add(Arrays.asList(table.toString(), reply.kind())));
            notes.addAll(reply.notes());
            if (reply.problem() != null) {
                notes.add("The tables of " + reply.entry().name() + " are missing here. " + reply.problem());
            }
        }
        return new Answer(Rows.of(Field.texts("table", "kind"), rows), notes);
    }

    /** The replies in order. It asks all at once, so that those that do not answer cost one wait between them. */
    public static List<Reply> askAll(Sources sources, List<SourceEntry> entries, Cancellation cancellation) {
        List<Detached<Reply>> replies = entries.stream()
                .map(entry -> new Detached<>(() -> ask(sources, entry, cancellation)))
                .toList();
        return replies.stream().map(reply -> reply.await(cancellation)).toList();
    }

    private static Reply ask(Sources sources, SourceEntry entry, Cancellation cancellation) {
        String kind = null;
        try {
            kind = sources.kind(entry);
            Source source = sources.open(entry);
            source.check();
            return new Reply(entry, kind, source.tables(cancellation), source.notes(), null);
        } catch (WeftException e) {
            return new Reply(entry, kind, List.of(), List.of(), e.getMessage());
        }
    }
}
