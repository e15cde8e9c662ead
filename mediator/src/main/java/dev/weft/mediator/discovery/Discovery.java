package dev.weft.mediator.discovery;

import static dev.weft.adapters.data.DataType.BIGINT;
import static dev.weft.adapters.data.DataType.DOUBLE;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.index.Hit;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeLibrary;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.workspace.SourceEntry;
import dev.weft.mediator.workspace.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers {@code search}, {@code links} and {@code paths} from the index as the last profile run left it. */
public final class Discovery {
    private static final List<Field> HITS = List.of(
            new Field("table", TEXT), new Field("column", TEXT), new Field("score", DOUBLE), new Field("why", TEXT));
    private static final List<Field> LINKS = List.of(
            new Field("kind", TEXT),
            new Field("from_table", TEXT),
            new Field("from_columns", DataType.arrayOf(TEXT)),
            new Field("to_table", TEXT),
            new Field("to_columns", DataType.arrayOf(TEXT)),
            new Field("score", DOUBLE),
            new Field("why", TEXT));
    private static final List<Field> PATHS = List.of(
            new Field("rank", BIGINT),
            new Field("tables", DataType.arrayOf(TEXT)),
            new Field("rows", BIGINT),
            new Field("rows_lost", BIGINT),
            new Field("cleanliness", DOUBLE),
            new Field("cost", BIGINT),
            new Field("cleanliness_after", DOUBLE),
            new Field("query_cost", BIGINT),
            new Field("sql", TEXT));

    private final Workspace workspace;
    private final List<String> notes = new ArrayList<>();

    /** Prepares to answer one question. */
    public Discovery(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Searches for words, among the columns of one semantic type or everywhere. */
    public Answer search(String text, Optional<String> type, int limit) {
        Set<String> types = type.map(this::typesMeant).orElse(Set.of());
        checkLimit(limit);
        try (IndexSnapshot index = open()) {
            List<Hit> hits = index.search(text, types, limit + 1);
            if (hits.isEmpty()) {
                notes.add(type.map(name -> "No column "
                                + (text.isBlank()
                                        ? "is of type " + name + "."
                                        : "of type " + name + " holds any of these words."))
                        .orElse("No name, comment or value holds any of these words."));
            }
            return answer(
                    HITS,
                    first(hits, limit, "matches").stream()
                            .map(hit -> row(hit.table().toString(), hit.column(), rounded(hit.score()), hit.why()))
                            .toList());
        }
    }

    /** A family's name, such as ip, stands for all its types. */
    private Set<String> typesMeant(String typed) {
        TypeLibrary library = workspace.config().types();
        return library.find(typed)
                .map(meant -> library.types().stream()
                        .filter(type -> type.name().equals(meant.name())
                                || type.family().equals(meant.name()))
                        .map(SemanticType::name)
                        .collect(Collectors.toSet()))
                .or(() -> Role.find(typed).map(role -> Set.of(role.toString())))
                .orElseThrow(() -> library.unknown(
                        typed, Stream.of(Role.values()).map(Role::toString).toList()));
    }

    /** The links of a table or column as the user typed it, or all, and of one kind or all. */
    public Answer links(Catalog catalog, Optional<String> subject, Optional<String> kind) {
        Optional<LinkKind> wanted = kind.map(Discovery::kind);
        try (IndexSnapshot index = open()) {
            Predicate<Link> touching =
                    subject.map(typed -> touching(catalog, typed, index)).orElse(link -> true);
            return answer(
                    LINKS,
                    index.links().stream()
                            .filter(touching)
                            .filter(link -> wanted.isEmpty() || link.kind() == wanted.get())
                            .map(link -> row(
                                    link.kind().toString(),
                                    link.fromTable().toString(),
                                    link.fromColumns(),
                                    link.toTable().toString(),
                                    link.toColumns(),
                                    rounded(link.score()),
                                    link.why()))
                            .toList());
        }
    }

    /** The best ways to join some columns, named as the user typed them. */
    public Answer paths(Scope scope, List<String> typedColumns, int limit) {
        checkLimit(limit);
        try (IndexSnapshot index = open()) {
            List<ColumnName> columns =
                    typedColumns.stream().map(scope.catalog()::resolveColumn).toList();
            columns.forEach(column -> checkProfiled(column, index));
            List<JoinPath> paths = new PathChoice(scope, index, notes::add).rank(columns);
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (JoinPath path : first(paths, limit, "paths")) {
                long rank = rows.size() + 1L;
                rows.add(row(
                        rank,
                        path.tree().tables().stream().map(TableName::toString).toList(),
                        Math.round(path.size().rows()),
                        Math.round(path.size().rowsLost()),
                        rounded(path.trust().cleanliness()),
                        path.trust().checks(),
                        rounded(path.trust().cleanlinessAfter()),
                        path.queryCost(),
                        PathSql.write(path.tree(), columns, table -> PathChoice.profile(index, table))));
                path.size().fanOuts().stream()
                        .distinct()
                        .forEach(table -> notes.add("Path " + rank + " pairs up all rows that share a row of " + table
                                + ", whether or not they belong together."));
            }
            return answer(PATHS, rows);
        }
    }

    private IndexSnapshot open() {
        List<String> sources =
                workspace.config().sources().stream().map(SourceEntry::name).toList();
        IndexSnapshot index = Indexes.read(workspace);
        if (index.sources().isEmpty()) {
            index.close();
            throw new WeftException(
                    ErrorCode.NOT_PROFILED,
                    sources.isEmpty()
                            ? "There is nothing to look in yet. Run `weft add NAME LOCATION`, then `weft profile`."
                            : "No source has been profiled as it is set up now. Run `weft profile` first.");
        }
        sources.stream()
                .filter(source -> !index.sources().contains(source))
                .forEach(source -> notes.add(
                        "The source " + source + " is left out until you run `weft profile " + source + "`."));
        return index;
    }

    private static Predicate<Link> touching(Catalog catalog, String typed, IndexSnapshot index) {
        TableName table;
        try {
            table = catalog.resolveTable(typed);
        } catch (WeftException notATable) {
            ColumnName column = columnInstead(catalog, typed, notATable);
            checkProfiled(column, index);
            return link -> (link.fromTable().equals(column.table())
                            && link.fromColumns().contains(column.column()))
                    || (link.toTable().equals(column.table())
                            && link.toColumns().contains(column.column()));
        }
        if (index.profile(table).isEmpty()) {
            throw notProfiled(table.toString(), table);
        }
        return link -> link.touches(table);
    }

    private static ColumnName columnInstead(Catalog catalog, String typed, WeftException notATable) {
        if (!notATable.code().isCallersMistake()) {
            throw notATable;
        }
        try {
            return catalog.resolveColumn(typed);
        } catch (WeftException notAColumn) {
            boolean namesColumn = typed.indexOf('.') != typed.lastIndexOf('.');
            throw namesColumn ? notAColumn : notATable;
        }
    }

    private static void checkProfiled(ColumnName column, IndexSnapshot index) {
        if (index.profile(column.table())
                .flatMap(stored -> stored.profile().column(column.column()))
                .isEmpty()) {
            throw notProfiled(column.toString(), column.table());
        }
    }

    private static WeftException notProfiled(String name, TableName table) {
        return new WeftException(
                ErrorCode.NOT_PROFILED, name + " has not been profiled. Run `weft profile " + table.source() + "`.");
    }

    private static LinkKind kind(String typed) {
        List<LinkKind> kinds = List.of(LinkKind.values());
        return kinds.stream()
                .filter(kind -> kind.toString().equalsIgnoreCase(typed.replace('_', '-')))
                .findFirst()
                .orElseThrow(() -> new WeftException(
                        ErrorCode.INVALID_ARGUMENT,
                        "Weft finds no links of the kind " + typed + ". The kinds are "
                                + String.join(
                                        ", ",
                                        kinds.stream().map(LinkKind::toString).toList()) + "."));
    }

    private static void checkLimit(int limit) {
        if (limit < 1 || limit > 100_000) {
            throw new WeftException(ErrorCode.INVALID_ARGUMENT, "The limit must be from 1 to 100000.");
        }
    }

    private <T> List<T> first(List<T> ranked, int limit, String noun) {
        if (ranked.size() <= limit) {
            return ranked;
        }
        notes.add("There are more " + noun + " than the " + limit + " shown. --limit shows more.");
        return ranked.subList(0, limit);
    }

    private static double rounded(double share) {
        return Math.round(share * 1e4) / 1e4;
    }

    private static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    private Answer answer(List<Field> fields, List<List<@Nullable Object>> rows) {
        return new Answer(Rows.of(fields, rows), notes.stream().distinct().toList());
    }
}
