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
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.tools.RelBuilder;

/** Turns a query into a plan: finds its tables, has Calcite validate and convert it, and tidies the result. */
public final class QueryBinder {
    private final Catalog catalog;
    private final PlanRunner tables;
    private final Instant now = Instant.now();
    private final Deque<String> openViews = new ArrayDeque<>();

    /** A binder that reads tables as this runner scans them. */
    public QueryBinder(Catalog catalog, PlanRunner tables) {
        this.catalog = catalog;
        this.tables = tables;
    }

    /** The plan, with views expanded. Its fields have the result's names, made different where they repeat. */
    public RelNode bind(Statement.Query query) {
        ParsedQuery parsed = QueryParser.parse(new Tokens(query.text(), query.start()), now);
        List<RelNode> inputs = new ArrayList<>();
        for (TableReference reference : parsed.tables()) {
            inputs.add(table(parsed, reference));
        }
        QueryValidator validator = QueryValidator.of(parsed, inputs);
        SqlNode validated = validator.validate();
        RelNode plan = PlanTidying.tidy(
                new QueryConverter(validator, tables.builder().getCluster(), parsed).convert(validated));
        List<String> names = validator.getValidatedNodeType(validated).getFieldNames();
        RelBuilder builder = Plans.on(plan);
        List<RexNode> typed = builder.fields().stream()
                .map(field -> Types.isUntyped(field.getType()) ? Expressions.cast(field, DataType.TEXT) : field)
                .toList();
        return LogicalProject.create(plan, List.of(), typed, SqlValidatorUtil.uniquify(names, true), Set.of());
    }

    private RelNode table(ParsedQuery query, TableReference reference) {
        List<Name> parts = ColumnReferences.parts(reference.name());
        Optional<String> view =
                parts.size() == 1 ? parts.get(0).pick(catalog.views().keySet()) : Optional.empty();
        if (view.isPresent()) {
            return view(view.get());
        }
        TableName table;
        try {
            table = catalog.resolveTable(parts);
        } catch (WeftException e) {
            throw e.code().isCallersMistake()
                    ? Places.at(query.text(), reference.name().getParserPosition(), e)
                    : e;
        }
        return tables.scan(table);
    }

    private RelNode view(String name) {
        if (openViews.contains(name)) {
            throw new WeftException(ErrorCode.INVALID_QUERY, "The view " + name + " would be made from itself.");
        }
        openViews.push(name);
        try {
            return bind(new Statement.Query(requireNonNull(catalog.views().get(name)), 0));
        } catch (WeftException e) {
            throw new WeftException(e.code(), "In the view " + name + ": " + e.getMessage(), e);
        } finally {
            openViews.pop();
        }
    }
}
