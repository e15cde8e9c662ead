package dev.weft.mediator.sql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.declare.Declaration;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.sql.syntax.ParsedQuery;
import dev.weft.mediator.sql.syntax.ParsedQuery.TableReference;
import dev.weft.mediator.sql.syntax.Phrase;
import dev.weft.mediator.sql.syntax.Places;
import dev.weft.mediator.sql.syntax.QueryParser;
import dev.weft.mediator.sql.syntax.Tokens;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Turns a query into a plan: finds its tables, has Calcite validate and convert it, and tidies the result. */
public final class QueryBinder {
    /** It may stand before the name of a view, for tools that put a catalog before every name. */
    public static final String VIEWS = "weft_views";

    private final Catalog catalog;
    private final PlanRunner runner;
    private final Tables tables;
    private final Watcher watcher;
    private final Relations relations;
    private final Instant now = Instant.now();
    private final boolean columnsOnly;

    public QueryBinder(Catalog catalog, PlanRunner runner, Tables tables, Watcher watcher) {
        this(catalog, runner, tables, watcher, false);
    }

    private QueryBinder(Catalog catalog, PlanRunner runner, Tables tables, Watcher watcher, boolean columnsOnly) {
        this.watcher = watcher;
        this.columnsOnly = columnsOnly;
        this.catalog = catalog;
        this.runner = runner;
        this.tables = tables;
        this.relations = new Relations(this, catalog, runner, tables, watcher);
    }

    /** The plan, with views expanded. Its fields are named as {@link ColumnLabels} says. */
    public RelNode bind(Statement.Query query) {
        RelNode plan = bind(query, query.parameters());
        ZonelessParameters.check(query.parameters(), plan, others -> bind(query, others));
        return plan;
    }

    private RelNode bind(Statement.Query query, List<@Nullable Object> parameters) {
        return bound(new Tokens(query.text(), query.start(), parameters), OptionalDouble.empty(), List.of())
                .plan();
    }

    /** A table's rows under its corrections and rules. */
    public RelNode rows(TableName table) {
        return relations.table(table, OptionalDouble.empty());
    }

    /** Does something with a declaration that is no view. */
    public <T> T with(Definition definition, BiFunction<Declaration, Binding, T> work) {
        return relations.with(definition, work);
    }

    /**
     * @param outer a view is cleaned as the query that reads it is, unless it says otherwise itself
     * @param given what the last table references stand for
     */
    BoundTable bound(Tokens query, OptionalDouble outer, List<RelNode> given) {
        ParsedQuery parsed = QueryParser.parse(query, now);
        parsed.unsteady().forEach(value -> relations.reads(Input.of(value)));
        List<BoundTable> inputs = new ArrayList<>();
        OptionalDouble confidence = parsed.cleaning().isPresent() ? parsed.cleaning() : outer;
        Map<List<Name>, BoundTable> found = new HashMap<>();
        for (TableReference reference : Util.skipLast(parsed.tables(), given.size())) {
            inputs.add(found.computeIfAbsent(
                    ColumnReferences.parts(reference.name()), unseen -> table(parsed, reference, confidence)));
        }
        given.forEach(rows -> inputs.add(new BoundTable(rows, 0)));
        try {
            return convert(parsed, inputs);
        } catch (RuntimeException | AssertionError e) {
            throw ValidationFailures.unexpected(e);
        }
    }

    /** As {@link Binding#expression}. It is bound as the one item of a query on stand-ins for the relations. */
    RexNode expression(Phrase expression, List<Map.Entry<String, RelDataType>> over, OptionalDouble confidence) {
        List<RelNode> standIns = over.stream()
                .<RelNode>map(relation -> new LocalScan(
                        runner.builder().getCluster(), relation.getValue(), new LocalScan.Held(relation.getKey()), 1))
                .toList();
        RelNode plan = bound(
                        expression.selectedFrom(
                                over.stream().map(Map.Entry::getKey).toList()),
                        confidence,
                        standIns)
                .plan();
        RexNode term = RexInputRef.of(0, plan.getRowType());
        for (; plan instanceof Project project; plan = project.getInput()) {
            term = RelOptUtil.pushPastProject(term, project);
        }
        if (RexOver.containsOver(term)
                || !(plan instanceof Join || plan.getInputs().isEmpty())) {
            throw expression.error(
                    "This must give one value for each row, so it cannot aggregate, use a window or return a set. A sub-query can.");
        }
        return term;
    }

    private BoundTable convert(ParsedQuery parsed, List<BoundTable> inputs) {
        PlanSize size = new PlanSize();
        QueryValidator validator = QueryValidator.of(parsed, inputs, size);
        SqlNode validated = validator.validate();
        RelNode plan = PlanTidying.tidy(
                new QueryConverter(validator, runner.builder().getCluster(), parsed, size).convert(validated));
        List<String> names = validator.getValidatedNodeType(validated).getFieldNames();
        List<RexNode> typed = Plans.on(plan).fields().stream()
                .map(field -> Types.isUntyped(field.getType()) ? Expressions.cast(field, DataType.TEXT) : field)
                .toList();
        return new BoundTable(LogicalProject.create(plan, List.of(), typed, names, Set.of()), size.selects());
    }

    private BoundTable table(ParsedQuery query, TableReference reference, OptionalDouble confidence) {
        List<Name> parts = ColumnReferences.parts(reference.name());
        if (parts.size() > 1 && parts.size() <= 3 && parts.get(parts.size() - 2).matches(InformationSchema.NAME)) {
            relations.reads(Input.of(Input.Kind.CATALOG));
            return new BoundTable(description(parts), 0);
        }
        boolean isView = parts.size() == 2
                && parts.get(0).matches(VIEWS)
                && !catalog.sourceNames().contains(VIEWS);
        return relations.find(
                isView ? parts.subList(1, 2) : parts,
                confidence,
                failure -> Places.at(query.text(), reference.name().getParserPosition(), failure));
    }

    /** A view may read {@code information_schema} itself, so those that are bound only for their columns get no rows. */
    private RelNode description(List<Name> parts) {
        List<String> sources =
                parts.size() == 3 ? List.of(catalog.resolveSource(parts.get(0).text())) : catalog.sourceNames();
        QueryBinder shapes = new QueryBinder(catalog, runner, tables, watcher.forColumns(), true);
        return new InformationSchema(
                        catalog,
                        runner::schema,
                        columnsOnly ? List.of() : sources,
                        columnsOnly || parts.size() == 3 ? Map.of() : catalog.views(),
                        view -> Types.fields(shapes.relations
                                .find(List.of(new Name(view, true)), OptionalDouble.empty(), failure -> failure)
                                .plan()
                                .getRowType()))
                .table(Util.last(parts), runner.builder().getCluster());
    }
}
