package dev.weft.mediator.measure;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.cleaning.missing.MissingSpellings;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.semantic.ValueOrigins;
import dev.weft.mediator.sql.syntax.Markers;
import dev.weft.mediator.workspace.Config;
import dev.weft.mediator.workspace.TableMeasures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/**
 * Replaces each {@code COMPLETENESS} and {@code TIMELINESS} in a plan by plain expressions, in the place where it
 * stands, so that the filters and joins beneath still go to their stores.
 */
public final class Measures {
    private final PlanRunner runner;
    private final java.util.function.Function<TableName, TableMeasures> settings;
    private final TimelinessTrace timeliness;
    private final Map<ColumnName, MissingSpellings> spellings = new HashMap<>();

    public Measures(PlanRunner runner, Catalog catalog, Config config) {
        this.runner = runner;
        this.settings = table -> catalog.measures(config, table);
        this.timeliness = new TimelinessTrace(new Clocks(runner, catalog, settings));
    }

    /** The plan without these calls; the plan itself if it has none. */
    public RelNode rewrite(RelNode plan) {
        return rewrite(plan, List::of);
    }

    private RelNode rewrite(RelNode original, Supplier<List<ValueOrigins>> parameters) {
        RelNode node = Plans.replaceInputs(original, input -> rewrite(input, parameters));
        return timeliness.answer(node.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall typed) {
                RexCall call = (RexCall) super.visitCall(typed);
                if (Function.is(call, Markers.COMPLETENESS)) {
                    return Literals.REX.makeCast(
                            call.getType(), completeness(call.getOperands(), node, parameters.get()));
                }
                if (!(call.getOperator() instanceof SubQuery query)) {
                    return call;
                }
                RelNode plan =
                        rewrite(query.plan(), () -> ValueOrigins.given(call, node.getInputs(), parameters.get()));
                return plan.equals(query.plan()) ? call : SubQuery.call(query.use(), plan, call.getOperands());
            }
        }));
    }

    private RexNode completeness(List<RexNode> values, RelNode node, List<ValueOrigins> parameters) {
        if (values.isEmpty()) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY, "COMPLETENESS(*) has no columns to measure here. Name them.");
        }
        List<RexNode> filled = values.stream()
                .map(value -> ValueOrigins.of(value, node.getInputs(), parameters).columns().stream()
                        .map(column -> spellings.computeIfAbsent(column, this::spellingsOf))
                        .reduce(MissingSpellings::shared)
                        .orElse(MissingSpellings.USUAL)
                        .isMissing(value))
                .map(missing -> call("case", missing, Literals.integer(0), Literals.integer(1)))
                .toList();
        return call("/", Expressions.cast(sum(filled), DataType.DOUBLE), Literals.of(values.size(), DataType.DOUBLE));
    }

    /** Balanced, since a wide row would otherwise nest deeper than engines allow. */
    private static RexNode sum(List<RexNode> terms) {
        int half = terms.size() / 2;
        return half == 0
                ? terms.get(0)
                : call("+", sum(terms.subList(0, half)), sum(terms.subList(half, terms.size())));
    }

    private MissingSpellings spellingsOf(ColumnName column) {
        TableName table = column.table();
        TableMeasures set = settings.apply(table);
        set.missing().keySet().forEach(name -> Clocks.column(runner.schema(table), name, "missing"));
        return set.missingIn(column.column())
                .map(MissingSpellings::declared)
                .orElseGet(() -> MissingSpellings.find(
                        runner,
                        runner.scan(table),
                        runner.schema(table).columnNames().indexOf(column.column())));
    }
}
