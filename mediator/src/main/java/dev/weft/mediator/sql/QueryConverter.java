package dev.weft.mediator.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Recursion;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.sql.syntax.Markers;
import dev.weft.mediator.sql.syntax.Operator;
import dev.weft.mediator.sql.syntax.Operator.BoundQuery;
import dev.weft.mediator.sql.syntax.ParsedQuery;
import dev.weft.mediator.sql.syntax.ParsedQuery.RecursiveTable;
import dev.weft.mediator.sql.syntax.Places;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.validate.DelegatingScope;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's conversion of a validated query into a plan, with Weft's expressions. A column of an outer query becomes
 * a parameter of the {@link SubQuery} that uses it, and never one of Calcite's correlation variables.
 */
final class QueryConverter extends SqlToRelConverter {
    private static final Set<String> OF_THE_ROW = Set.of(Markers.CLEANLINESS, Markers.SUSPECTS, Markers.COMPLETENESS);

    private final QueryValidator validated;
    private final ParsedQuery parsed;
    private final PlanSize size;
    private final Set<SqlWithItem> tablesRead = Sets.newIdentityHashSet();

    /** For each query that aggregates, its rows before it does. */
    private final IdentityHashMap<Blackboard, RelNode> ungrouped = new IdentityHashMap<>();

    /** The queries around the one being converted, the innermost last. */
    private List<Enclosing> enclosing = new ArrayList<>();

    /** The scope around a sub-query, how to say its columns, and those that the sub-query has used. */
    private record Enclosing(SqlValidatorScope scope, ColumnReader reader, List<RexNode> arguments) {}

    private interface ColumnReader {
        RexNode read(SqlIdentifier column);
    }

    QueryConverter(QueryValidator validator, RelOptCluster cluster, ParsedQuery parsed, PlanSize size) {
        super(
                (rowType, sql, schemaPath, viewPath) -> {
                    throw new IllegalStateException("Views are planned before the query that reads them");
                },
                validator,
                (Prepare.CatalogReader) validator.getCatalogReader(),
                cluster,
                call -> null,
                config().withExpand(false)
                        .withRemoveSortInSubQuery(false)
                        .withRelBuilderFactory(Plans.BUILDERS)
                        .withRelBuilderConfigTransform(config -> config.withPushJoinCondition(false)));
        this.validated = validator;
        this.parsed = parsed;
        this.size = size;
    }

    RelNode convert(SqlNode query) {
        return convertQueryRecursive(query, false, null).project();
    }

    @Override
    protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard blackboard) {
        if (node instanceof SqlIdentifier column) {
            return outerColumn(column, blackboard);
        }
        if (!(node instanceof SqlCall call)) {
            return null;
        }
        if (call.getOperator() instanceof Operator operator) {
            List<RexNode> operands = Operator.values(call).stream()
                    .map(blackboard::convertExpression)
                    .toList();
            BoundQuery query = Operator.subQuery(call)
                    .map(subQuery -> bind(blackboard.scope, blackboard::convertExpression, () -> convert(subQuery)))
                    .orElse(null);
            RexNode built = operator.build(call.getParserPosition(), operands, query);
            // An expression that names no column comes whole, as one call with no operands.
            return operands.isEmpty() ? withRowSpeltOut(built, blackboard) : built;
        }
        // These come only from aliases and from the columns of USING.
        return switch (call.getKind()) {
            case AS, CAST -> blackboard.convertExpression(call.operand(0));
            case COALESCE, AND, EQUALS ->
                Expressions.call(
                        call.getOperator().getName().toLowerCase(Locale.ROOT),
                        call.getOperandList().stream()
                                .map(blackboard::convertExpression)
                                .toList());
            default ->
                throw Places.at(
                        parsed.text(),
                        call.getParserPosition(),
                        new WeftException(
                                ErrorCode.INVALID_QUERY, call.getOperator().getName() + " cannot stand here."));
        };
    }

    /** {@code CLEANLINESS(*)} is given its columns now, before merging projections changes what the row is. */
    private static RexNode withRowSpeltOut(RexNode node, Blackboard blackboard) {
        return node.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                return call.getOperands().isEmpty()
                                && blackboard.root != null
                                && OF_THE_ROW.contains(call.getOperator().getName())
                        ? call.clone(call.getType(), Plans.on(blackboard.root).fields())
                        : super.visitCall(call);
            }
        });
    }

    /** Calcite would look for the sort of a query whose only sort key was its {@code WITH QUALITY AS}. */
    @Override
    public RelRoot convertWith(SqlWith with, boolean top) {
        return convertQueryRecursive(with.body, top, null);
    }

    @Override
    protected void convertFrom(Blackboard blackboard, @Nullable SqlNode from, @Nullable List<String> fieldNames) {
        if (from instanceof SqlJoin join) {
            new JoinColumns(validated).spellOut(join);
        }
        super.convertFrom(blackboard, from, fieldNames);
        // Each reading of a common table is a plan of its own, where PostgreSQL would draw its rows once.
        if (from instanceof SqlWithItem table
                && !tablesRead.add(table)
                && !SubQuery.isDeterministic(blackboard.root())) {
            throw Places.at(
                    parsed.text(),
                    table.name.getParserPosition(),
                    new WeftException(
                            ErrorCode.NOT_SUPPORTED,
                            "A common table that uses random() can be read only once. Make it a materialized view."));
        }
    }

    @Override
    protected RelRoot convertQueryRecursive(SqlNode query, boolean top, @Nullable RelDataType targetRowType) {
        for (RecursiveTable recursion : parsed.recursions()) {
            if (recursion.previous().equals(query)) {
                return RelRoot.of(
                        new Recursion.Previous(cluster, validated.getValidatedNodeType(query)), SqlKind.SELECT);
            }
            if (recursion.union().equals(query)) {
                SqlCall union = recursion.union();
                boolean all = ((SqlSetOperator) union.getOperator()).isAll();
                return RelRoot.of(
                        Recursions.plan(
                                convert(union.operand(0)),
                                convert(union.operand(1)),
                                all,
                                validated.getValidatedNodeType(query)),
                        SqlKind.UNION);
            }
        }
        return super.convertQueryRecursive(query, top, targetRowType);
    }

    @Override
    public RelNode convertSelect(SqlSelect select, boolean top) {
        size.add(1);
        if (!parsed.laterals().contains(select)
                || !(((DelegatingScope) validated.getWhereScope(select)).getParent() instanceof ListScope before)) {
            return finished(super.convertSelect(select, top));
        }
        BoundQuery query =
                bind(before, column -> fieldOf(before, column), () -> finished(super.convertSelect(select, top)));
        return query.arguments().isEmpty()
                ? query.plan()
                : new LateralItem(
                        SubQuery.call(SubQuery.Use.ROWS, query.plan(), query.arguments()), width(before.getChildren()));
    }

    private static RelNode finished(RelNode select) {
        return PlanTidying.withUnnest(QualityFilter.apply(select));
    }

    @Override
    protected void convertAgg(Blackboard blackboard, SqlSelect select, List<SqlNode> order, List<SqlNode> extra) {
        ungrouped.put(blackboard, blackboard.root());
        super.convertAgg(blackboard, select, order, extra);
    }

    /** The validator does not look for ungrouped columns inside sub-queries, so they are caught here. */
    private boolean isGrouped(Blackboard blackboard) {
        return ungrouped.containsKey(blackboard) && !ungrouped.get(blackboard).equals(blackboard.root());
    }

    private BoundQuery bind(SqlValidatorScope scope, ColumnReader reader, Supplier<RelNode> conversion) {
        Enclosing around = new Enclosing(scope, reader, new ArrayList<>());
        enclosing.add(around);
        RelNode plan = conversion.get();
        enclosing.remove(enclosing.size() - 1);
        return new BoundQuery(plan, around.arguments());
    }

    /** The parameter for a column of an outer query, or null for one of this query. */
    private @Nullable RexNode outerColumn(SqlIdentifier column, Blackboard blackboard) {
        if (enclosing.isEmpty() && !isGrouped(blackboard)) {
            return null;
        }
        SqlIdentifier qualified = blackboard.scope.fullyQualify(column).identifier;
        SqlValidatorNamespace table = tableOf(qualified, blackboard.scope);
        if (!owns(blackboard.scope, table)) {
            return parameter(qualified, table, enclosing.size() - 1);
        }
        if (isGrouped(blackboard)) {
            throw Places.at(parsed.text(), column.getParserPosition(), ValidationFailures.ungrouped(column.toString()));
        }
        return null;
    }

    /** Hands the column down from the query that owns it, through each sub-query on the way. */
    private RexNode parameter(SqlIdentifier column, SqlValidatorNamespace table, int level) {
        if (level < 0) {
            throw new WeftException(ErrorCode.NOT_SUPPORTED, "The column " + column + " cannot be reached from here.");
        }
        Enclosing around = enclosing.get(level);
        RexNode value;
        if (owns(around.scope(), table)) {
            List<Enclosing> inner = enclosing;
            enclosing = new ArrayList<>(inner.subList(0, level));
            value = around.reader().read(column);
            enclosing = inner;
        } else {
            value = parameter(column, table, level - 1);
        }
        if (!around.arguments().contains(value)) {
            around.arguments().add(value);
        }
        return new RexDynamicParam(value.getType(), around.arguments().indexOf(value));
    }

    private SqlValidatorNamespace tableOf(SqlIdentifier qualified, SqlValidatorScope scope) {
        return requireNonNull(scope.fullyQualify(qualified).namespace);
    }

    private static boolean owns(SqlValidatorScope scope, SqlValidatorNamespace table) {
        return scope instanceof ListScope tables && tables.getChildren().contains(table);
    }

    /** A column among the fields of all the tables before a lateral item. */
    private RexNode fieldOf(ListScope before, SqlIdentifier column) {
        SqlValidatorNamespace table = tableOf(column, before);
        RelDataTypeField field = requireNonNull(table.getRowType().getField(column.names.get(1), true, false));
        int offset = width(before.getChildren().subList(0, before.getChildren().indexOf(table)));
        return new RexInputRef(offset + field.getIndex(), Types.nullable(field.getType()));
    }

    private static int width(List<SqlValidatorNamespace> tables) {
        return tables.stream()
                .mapToInt(table -> table.getRowType().getFieldCount())
                .sum();
    }
}
