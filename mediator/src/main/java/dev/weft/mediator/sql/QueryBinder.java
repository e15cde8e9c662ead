package dev.weft.mediator.sql;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.sql.syntax.ParsedQuery;
import dev.weft.mediator.sql.syntax.ParsedQuery.TableReference;
import dev.weft.mediator.sql.syntax.Places;
import dev.weft.mediator.sql.syntax.QueryParser;
import dev.weft.mediator.sql.syntax.Tokens;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Util;

/** Turns a query into a plan: finds its tables, has Calcite validate and convert it, and tidies the result. */
public final class QueryBinder {
    private static final int DEEPEST_VIEWS = 50;

    private final Catalog catalog;
    private final PlanRunner tables;
    private final Cleaning cleaning;
    private final Instant now = Instant.now();
    private final Deque<String> openViews = new ArrayDeque<>();
    private final Map<List<Object>, BoundTable> views = new HashMap<>();
    private final boolean columnsOnly;

    /** Reads a table with the suggested repairs of at least some confidence. */
    public interface Cleaning {
        RelNode scan(TableName table, double confidence);
    }

    /** A binder that reads tables as this runner scans them. */
    public QueryBinder(Catalog catalog, PlanRunner tables, Cleaning cleaning) {
        this(catalog, tables, cleaning, false);
    }

    private QueryBinder(Catalog catalog, PlanRunner tables, Cleaning cleaning, boolean columnsOnly) {
        this.cleaning = cleaning;
        this.columnsOnly = columnsOnly;
        this.catalog = catalog;
        this.tables = tables;
    }

    /** The plan, with views expanded. Its fields are named as {@link ColumnLabels} says. */
    public RelNode bind(Statement.Query query) {
        return bound(query, OptionalDouble.empty()).plan();
    }

    /** A view is cleaned as the query that reads it is, unless it says otherwise itself. */
    private BoundTable bound(Statement.Query query, OptionalDouble outer) {
        ParsedQuery parsed = QueryParser.parse(new Tokens(query.text(), query.start()), now);
        List<BoundTable> inputs = new ArrayList<>();
        for (TableReference reference : parsed.tables()) {
            inputs.add(table(parsed, reference, parsed.cleaning().isPresent() ? parsed.cleaning() : outer));
        }
        try {
            return convert(parsed, inputs);
        } catch (RuntimeException | AssertionError e) {
            throw ValidationFailures.unexpected(e);
        }
    }

    private BoundTable convert(ParsedQuery parsed, List<BoundTable> inputs) {
        PlanSize size = new PlanSize();
        QueryValidator validator = QueryValidator.of(parsed, inputs, size);
        SqlNode validated = validator.validate();
        RelNode plan = PlanTidying.tidy(
                new QueryConverter(validator, tables.builder().getCluster(), parsed, size).convert(validated));
        List<String> names = validator.getValidatedNodeType(validated).getFieldNames();
        List<RexNode> typed = Plans.on(plan).fields().stream()
                .map(field -> Types.isUntyped(field.getType()) ? Expressions.cast(field, DataType.TEXT) : field)
                .toList();
        return new BoundTable(LogicalProject.create(plan, List.of(), typed, names, Set.of()), size.selects());
    }

    private BoundTable table(ParsedQuery query, TableReference reference, OptionalDouble confidence) {
        List<Name> parts = ColumnReferences.parts(reference.name());
        Optional<String> view =
                parts.size() == 1 ? parts.get(0).pick(catalog.views().keySet()) : Optional.empty();
        if (view.isPresent()) {
            return view(view.get(), confidence);
        }
        if (parts.size() > 1 && parts.size() <= 3 && parts.get(parts.size() - 2).matches(InformationSchema.NAME)) {
            return new BoundTable(description(parts), 0);
        }
        TableName table;
        try {
            table = catalog.resolveTable(parts);
        } catch (WeftException e) {
            throw e.code().isCallersMistake()
                    ? Places.at(query.text(), reference.name().getParserPosition(), e)
                    : e;
        }
        return new BoundTable(
                confidence.isPresent() ? cleaning.scan(table, confidence.getAsDouble()) : tables.scan(table), 0);
    }

    /** A view may read {@code information_schema} itself, so those that are bound only for their columns get no rows. */
    private RelNode description(List<Name> parts) {
        List<String> sources =
                parts.size() == 3 ? List.of(catalog.resolveSource(parts.get(0).text())) : catalog.sourceNames();
        QueryBinder shapes = new QueryBinder(catalog, tables, cleaning, true);
        return new InformationSchema(
                        catalog,
                        tables::schema,
                        columnsOnly ? List.of() : sources,
                        columnsOnly || parts.size() == 3 ? Map.of() : catalog.views(),
                        view -> Types.fields(
                                shapes.view(view, OptionalDouble.empty()).plan().getRowType()))
                .table(Util.last(parts), tables.builder().getCluster());
    }

    private BoundTable view(String name, OptionalDouble confidence) {
        BoundTable known = views.get(List.of(name, confidence));
        if (known != null) {
            return known;
        }
        if (openViews.size() == DEEPEST_VIEWS) {
            throw new WeftException(ErrorCode.LIMIT_EXCEEDED, "Views are nested more than " + DEEPEST_VIEWS + " deep.");
        }
        if (openViews.contains(name)) {
            throw new WeftException(ErrorCode.INVALID_QUERY, "The view " + name + " would be made from itself.");
        }
        openViews.push(name);
        try {
            BoundTable view =
                    bound(new Statement.Query(requireNonNull(catalog.views().get(name)), 0), confidence);
            views.put(List.of(name, confidence), view);
            return view;
        } catch (WeftException e) {
            throw e.code() == ErrorCode.LIMIT_EXCEEDED
                    ? e
                    : new WeftException(e.code(), "In the view " + name + ": " + e.getMessage(), e);
        } finally {
            openViews.pop();
        }
    }
}
