package dev.weft.mediator.view;

import dev.weft.adapters.data.Detached;
import dev.weft.adapters.data.TableName;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.sql.Input;
import dev.weft.mediator.workspace.Digest;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The state of each input as one job sees it, as short text that differs whenever the input does. A mark is taken when
 * it is first asked for, and then stays.
 */
final class InputMarks {
    /** The mark of an input whose state cannot be told. It equals no other, nor itself. */
    static final String UNKNOWN = "";

    private final ViewJob job;
    private final Catalog catalog;
    private final DecidedMarks decided;
    private final Map<Input, String> taken = new HashMap<>();

    /** From before any binder reads the clock, so that a build across midnight counts as the earlier day's. */
    private final LocalDate today = LocalDate.now(ZoneOffset.UTC);

    InputMarks(ViewJob job) {
        this.job = job;
        this.catalog = job.readings().catalog();
        this.decided = new DecidedMarks(job.inForce(), job.config());
    }

    /** It fails if a source that it needs does. */
    String of(Input input) {
        return taken.computeIfAbsent(input, this::take);
    }

    private String take(Input input) {
        return switch (input.kind()) {
            case DEFINITION, SELECTION, CORRECTIONS, ANSWERS, RULES, LABELS ->
                decided.of(input).orElseThrow();
            case ROWS -> version(input.requireTable());
            case COLUMNS -> columns(input.requireTable());
            case SETTINGS -> settings(input.requireTable());
            case LINKS -> links(input.requireTable());
            case SCORES -> job.quality().basis(input.requireTable());
            case COLUMN_TYPES -> columnTypes(input.requireTable());
            case TYPES -> Digest.of(job.config().types().digest());
            case DATE -> today.toString();
            case CATALOG, TIME, RANDOM -> UNKNOWN;
            case STORED ->
                throw new IllegalArgumentException("A materialized view's mark is that of the build that is read");
        };
    }

    private String version(TableName table) {
        String token = ask(() -> catalog.source(table.source())
                .version(table, job.cancellation())
                .token());
        return token.isEmpty() ? UNKNOWN : Digest.of(token);
    }

    private String columns(TableName table) {
        return Digest.of(catalog.schema(table).columns().stream()
                .map(column -> List.of(column.name(), column.type(), String.valueOf(column.mostly())))
                .toList());
    }

    private String settings(TableName table) {
        return Digest.of(job.config()
                .reading(table, ask(() -> catalog.source(table.source()).defaultSchema())));
    }

    private String links(TableName table) {
        return Digest.of(job.quality().foreignKeys(table).stream()
                .map(link -> link.fromTable() + "" + link.fromColumns() + link.toTable() + link.toColumns())
                .sorted()
                .toList());
    }

    private String columnTypes(TableName table) {
        return Digest.of(job.typed()
                .types()
                .profile(table)
                .map(profile -> profile.columns().stream()
                        .map(column -> column.typing() == null
                                ? ""
                                : column.name() + " " + column.typing().type())
                        .toList()));
    }

    /** Connecting cannot be stopped, but the wait for it can. */
    private <T> T ask(Supplier<T> question) {
        return new Detached<>(question).await(job.cancellation());
    }
}
