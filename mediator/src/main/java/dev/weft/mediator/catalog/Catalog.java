package dev.weft.mediator.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.Detached;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.data.Respelling;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.cleaning.answer.Answers;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.cleaning.entity.data.Work;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.workspace.CheckCosts;
import dev.weft.mediator.workspace.Config;
import dev.weft.mediator.workspace.Digest;
import dev.weft.mediator.workspace.TableMeasures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The sources and views as one job sees them. It asks a source only when a name needs it, so a dead source stops no
 * work on the others, and it asks once, so a table keeps its columns throughout. Safe for many threads.
 */
public final class Catalog {
    private final Map<String, Supplier<Source>> sources;
    private final InForce inForce;
    private final Cancellation cancellation;
    private final Progress progress;
    private final Map<String, Supplier<List<TableName>>> tables = new ConcurrentHashMap<>();
    private final Map<TableName, Supplier<TableSchema>> schemas = new ConcurrentHashMap<>();

    /** A catalog of these sources, and of what the user defined and answered. */
    public Catalog(Map<String, Supplier<Source>> sources, InForce inForce, Cancellation cancellation) {
        this(sources, inForce, Progress.NONE, cancellation);
    }

    /** The same for a job that tells how far its long stages have come. */
    public Catalog(
            Map<String, Supplier<Source>> sources, InForce inForce, Progress progress, Cancellation cancellation) {
        this.progress = progress;
        this.inForce = inForce;
        this.cancellation = cancellation;
        this.sources = new LinkedHashMap<>();
        sources.forEach((name, source) -> this.sources.put(name, Suppliers.memoize(source::get)));
    }

    public Work work() {
        return new Work(progress, cancellation);
    }

    /** What checking a cell costs in each column of a table, however the settings spell its name. */
    public CheckCosts checkCosts(Config config, TableName table) {
        return config.checkCosts(table, source(table.source()).defaultSchema());
    }

    /** Likewise, what the settings say of a table's lifetimes and missing values. */
    public TableMeasures measures(Config config, TableName table) {
        return config.measures(table, source(table.source()).defaultSchema());
    }

    public List<String> sourceNames() {
        return List.copyOf(sources.keySet());
    }

    /** The query of each view, by name. */
    public Map<String, String> views() {
        Map<String, String> views = new TreeMap<>();
        inForce.all(Definition.Kind.VIEW).forEach(view -> views.put(view.name(), view.body()));
        return views;
    }

    /** The view or declaration that a name of one or two parts reads. A source's table comes before a declaration's part. */
    public Optional<Definition> definitionRead(List<Name> parts) {
        if (parts.size() == 1) {
            return definition(parts.get(0));
        }
        return parts.size() == 2 && parts.get(0).among(sources.keySet()).isEmpty()
                ? definition(parts.get(0)).filter(found -> found.kind() != Definition.Kind.VIEW)
                : Optional.empty();
    }

    /** As SQL spells it, the view or the declaration's table that a name typed outside SQL means. */
    public Optional<String> definedTable(String typed) {
        List<Name> parts = Name.split(typed);
        return definition(Name.joined(parts))
                .map(whole -> SqlNames.identifier(whole.name()))
                .or(() -> definitionRead(parts)
                        .map(found -> SqlNames.identifier(found.name()) + "."
                                + SqlNames.identifier(parts.get(1).text())));
    }

    /** The view or declaration that a name means. */
    public Optional<Definition> definition(Name name) {
        return name.pick(definedNames()).flatMap(inForce::named);
    }

    public List<String> definedNames() {
        return inForce.definitions().stream().map(Definition::name).toList();
    }

    /** A table's rules, in order of creation. */
    public List<Definition> rules(TableName table) {
        return inForce.definitions().stream()
                .filter(rule ->
                        rule.table().filter(saved -> means(saved, table)).isPresent())
                .toList();
    }

    /** The table that a name in the history stands for now, unless it is gone. */
    public Optional<TableName> present(TableName saved) {
        String source = Respelling.name(saved.source(), sources.keySet());
        List<TableName> listed = sources.containsKey(source) ? tables(source) : List.of();
        return Optional.of(Respelling.table(saved, listed)).filter(listed::contains);
    }

    private boolean means(TableName saved, TableName table) {
        return saved.equals(table)
                || (saved.equalsIgnoreCase(table) && present(saved).equals(Optional.of(table)));
    }

    public Source source(String name) {
        return requireNonNull(sources.get(resolveSource(name))).get();
    }

    public List<TableName> tables(String source) {
        return tables.computeIfAbsent(source, name -> once(() -> source(name).tables(cancellation)))
                .get();
    }

    public TableSchema schema(TableName table) {
        return schemas.computeIfAbsent(
                        table, name -> once(() -> source(name.source()).describe(name, cancellation)))
                .get();
    }

    /** The state of the table and of its corrections now. */
    public TableVersion version(TableName table) {
        TableVersion stored = source(table.source()).version(table, cancellation);
        List<CellAnswer> corrections = answers(table).stream()
                .map(SavedAnswer::cell)
                .filter(CellAnswer::isCorrection)
                .toList();
        if (corrections.isEmpty() || stored.token().isEmpty()) {
            return stored;
        }
        String digest = " " + Digest.of(corrections);
        return new TableVersion(stored.token() + digest, stored.rowsWritten(), stored.counter() + digest);
    }

    /** A table's answers. Those that were given under its present spelling come last, and so win. */
    public List<SavedAnswer> answers(TableName table) {
        Answers all = inForce.answers();
        List<SavedAnswer> answers = new ArrayList<>();
        all.byTable().keySet().stream()
                .filter(saved -> !saved.equals(table) && means(saved, table))
                .sorted()
                .forEach(saved -> answers.addAll(all.of(saved)));
        answers.addAll(all.of(table));
        return answers;
    }

    /** As {@link Source#distinctValues}. */
    public Map<String, Double> distinctValues(TableSchema table) {
        return source(table.name().source()).distinctValues(table, cancellation);
    }

    /** A source may be connecting, or waiting for another job's look at the same table, and neither can be stopped. */
    private <T> Supplier<T> once(Supplier<T> question) {
        return Suppliers.memoize(() -> new Detached<>(question).await(cancellation));
    }

    /** The source's name as it was added. */
    public String resolveSource(String typed) {
        return new Name(typed, false)
                .pick(sources.keySet())
                .orElseThrow(() -> unknown().source(typed));
    }

    public TableName resolveTable(String typed) {
        return resolveTable(Name.split(typed));
    }

    public TableName resolveTable(List<Name> parts) {
        return findTable(parts).orElseThrow(() -> unknown().table(parts));
    }

    public ColumnName resolveColumn(TableName table, String typed) {
        List<String> columns = schema(table).columnNames();
        Name name = columns.contains(typed) ? new Name(typed, true) : Name.joined(Name.split(typed));
        return new ColumnName(
                table, name.pick(columns).orElseThrow(() -> unknown().column(table, name)));
    }

    /** A column written {@code TABLE.column}. Both may have dots in their own names. */
    public ColumnName resolveColumn(String typed) {
        List<Name> parts = Name.split(typed);
        WeftException failure = null;
        for (int cut = parts.size() - 1; cut >= 2; cut--) {
            Optional<TableName> table = findTable(parts.subList(0, cut));
            if (table.isPresent()) {
                Name column = Name.joined(parts.subList(cut, parts.size()));
                List<String> columns = schema(table.get()).columnNames();
                Optional<String> found = column.pick(columns);
                if (found.isPresent()) {
                    return new ColumnName(table.get(), found.get());
                }
                failure = unknown().column(table.get(), column);
            }
        }
        if (parts.size() < 3) {
            throw new WeftException(
                    ErrorCode.UNKNOWN_COLUMN, typed + " is not a column. Write one as source.table.column.");
        }
        throw failure != null ? failure : unknown().table(parts.subList(0, parts.size() - 1));
    }

    public Optional<TableName> findTable(List<Name> parts) {
        Optional<String> source =
                parts.size() < 2 ? Optional.empty() : parts.get(0).pick(sources.keySet());
        if (source.isEmpty()) {
            return Optional.empty();
        }
        List<Name> rest = parts.subList(1, parts.size());
        List<TableName> all = tables(source.get());
        String defaultSchema = source(source.get()).defaultSchema();
        Map<String, TableName> candidates = new LinkedHashMap<>();
        for (TableName table : all) {
            String schema = table.schema().isEmpty() ? defaultSchema : table.schema();
            if (table.schema().isEmpty() && Name.joined(rest).matches(table.table())) {
                candidates.put(table.table(), table);
            } else if (IntStream.range(1, rest.size())
                    .anyMatch(cut -> Name.joined(rest.subList(0, cut)).matches(schema)
                            && Name.joined(rest.subList(cut, rest.size())).matches(table.table()))) {
                candidates.putIfAbsent(schema + "." + table.table(), table);
            }
        }
        return new Name(Name.joined(rest).text(), false)
                .pick(candidates.keySet())
                .map(candidates::get);
    }

    private UnknownNames unknown() {
        return new UnknownNames(this, cancellation);
    }
}
