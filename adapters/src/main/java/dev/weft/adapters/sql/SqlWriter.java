package dev.weft.adapters.sql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.Recursion;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.plan.Unnest;
import dev.weft.adapters.sql.Select.Stage;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/** Writes the operators of a plan as one {@code SELECT}, whose columns are named c0, c1 and so on. */
public final class SqlWriter {
    /** One name serves every recursion, since an inner one hides the outer. */
    private static final String PREVIOUS_ROUND = "previous_round";

    private final Dialect dialect;
    private final AtomicInteger aliases;
    private final List<String> parameters;

    private SqlWriter(Dialect dialect, AtomicInteger aliases, List<String> parameters) {
        this.dialect = dialect;
        this.aliases = aliases;
        this.parameters = parameters;
    }

    /** The plan as SQL, or an {@link Untranslatable}. */
    public static String write(RelNode plan, Dialect dialect) {
        return new SqlWriter(dialect, new AtomicInteger(), List.of())
                .select(plan)
                .sql();
    }

    /** A sub-query's plan, in parentheses, with these expressions for its parameters. */
    String subQuery(RelNode plan, List<String> arguments) {
        return "(" + new SqlWriter(dialect, aliases, arguments).select(plan).sql() + ")";
    }

    private Select select(RelNode given) {
        RelNode node = dialect.restated(Draws.madeFirst(given));
        dialect.check(node);
        if (node instanceof Filter filter) {
            Select input = open(filter.getInput());
            return input.where(conjuncts(filter.getCondition(), input.columns()));
        } else if (node instanceof Project project) {
            return project(WindowKeys.computedFirst(project));
        } else if (node instanceof Join join) {
            return join(join);
        } else if (node instanceof Aggregate aggregate) {
            return aggregate(aggregate);
        } else if (node instanceof Sort sort) {
            return sort(sort);
        } else if (node instanceof SetOp setOp) {
            String operator = ") " + setOp.kind.name() + (setOp.all ? " ALL (" : " (");
            return derived(
                    setOp.getInputs().stream()
                            .map(input -> select(input).sql())
                            .collect(Collectors.joining(operator, "(", ")")),
                    width(node));
        } else if (node instanceof Values values) {
            return values(values);
        } else if (node instanceof Unnest unnest) {
            return unnest(unnest);
        } else if (node instanceof Lateral lateral) {
            return lateral(lateral);
        } else if (node instanceof Recursion recursion) {
            return recursion(recursion);
        } else if (node instanceof Recursion.Previous) {
            return derived("SELECT * FROM " + PREVIOUS_ROUND, width(node));
        } else if (node.getInputs().isEmpty()) {
            Dialect.Relation relation = dialect.relation(node, newAlias());
            return Select.of(relation.from(), relation.columns());
        }
        throw new Untranslatable(node.getRelTypeName());
    }

    /** The node as a statement to which any clause can be added. */
    private Select open(RelNode node) {
        return open(select(node));
    }

    private Select open(Select select) {
        return select.stage() == Stage.OPEN ? select : nested(select);
    }

    private Select nested(Select select) {
        return derived(select.sql(), select.columns().size());
    }

    private Select derived(String query, int width) {
        String alias = newAlias();
        return Select.of("(" + query + ") AS " + alias, Select.columnsOf(alias, width));
    }

    private Select project(Project project) {
        List<RexNode> terms = parameters.isEmpty() ? project.getProjects() : withoutRepeats(project.getProjects());
        boolean picks = terms.stream().allMatch(RexInputRef.class::isInstance);
        Select input = select(project.getInput());
        input = picks && input.stage() == Stage.ORDERED ? input : open(input);
        List<String> columns = expressions(input.columns()).write(terms);
        return input.with(picks ? input.stage() : Stage.CLOSED, columns, input.tail());
    }

    /** DuckDB fails on a correlated sub-query that selects one count twice, so a repeat is made an expression. */
    private static List<RexNode> withoutRepeats(List<RexNode> terms) {
        Set<RexNode> seen = new HashSet<>();
        return terms.stream()
                .map(term -> term instanceof RexInputRef && !seen.add(term)
                        ? Literals.REX.makeCall(term.getType(), SqlStdOperatorTable.COALESCE, List.of(term, term))
                        : term)
                .toList();
    }

    private Select join(Join join) {
        JoinRelType type = join.getJoinType();
        Select left = joinable(open(join.getLeft()), type.generatesNullsOnLeft());
        Select given = open(join.getRight());
        boolean mayMove = given.where().stream().allMatch(dialect::allowsInJoin);
        Select right = joinable(given, !mayMove || type == JoinRelType.RIGHT || type == JoinRelType.FULL);
        List<String> both = concat(left.columns(), right.columns());
        List<String> on = concat(conjuncts(join.getCondition(), both), right.where());
        if (!type.projectsRight() && !dialect.hasSemiJoins()) {
            String matches = Select.of(right.from(), List.of()).where(on).sql();
            return left.where(List.of((type == JoinRelType.ANTI ? "NOT EXISTS (" : "EXISTS (") + matches + ")"));
        }
        String from = left.from() + (type == JoinRelType.INNER ? "" : " " + type.name()) + " JOIN "
                + right.fromAsOperand() + " ON " + (on.isEmpty() ? "TRUE" : String.join(" AND ", on));
        return new Select(Stage.OPEN, type.projectsRight() ? both : left.columns(), from, true, left.where(), "");
    }

    /** A side's conditions move to the join's own clauses, except where an outer join would change their meaning. */
    private Select joinable(Select side, boolean keepConditions) {
        return side.from().isEmpty() || (keepConditions && !side.where().isEmpty()) ? nested(side) : side;
    }

    private Select unnest(Unnest unnest) {
        Select input = open(unnest.getInput());
        List<String> arrays = unnest.arrays().stream().map(input.columns()::get).toList();
        if (!dialect.unnestsInFrom()) {
            List<String> elements =
                    arrays.stream().map(array -> "unnest(" + array + ")").toList();
            return input.with(Stage.CLOSED, concat(input.columns(), elements), "");
        }
        String alias = newAlias();
        String from = input.from() + " CROSS JOIN UNNEST(" + String.join(", ", arrays) + ") AS "
                + Select.declared(alias, arrays.size());
        return new Select(
                Stage.CLOSED,
                concat(input.columns(), Select.columnsOf(alias, arrays.size())),
                from,
                true,
                input.where(),
                "");
    }

    private Select recursion(Recursion recursion) {
        return derived(
                "WITH RECURSIVE " + PREVIOUS_ROUND + " AS (("
                        + select(recursion.getLeft()).sql() + ") UNION " + (recursion.keepsRepeats() ? "ALL (" : "(")
                        + select(recursion.getRight()).sql() + ")) SELECT * FROM " + PREVIOUS_ROUND,
                width(recursion));
    }

    private Select lateral(Lateral lateral) {
        Select left = joinable(open(lateral.getInput()), false);
        RelNode plan = SubQuery.of(lateral.query()).orElseThrow().plan();
        String right =
                subQuery(plan, expressions(left.columns()).write(lateral.query().getOperands()));
        String alias = newAlias();
        String from = left.from() + (lateral.isOuter() ? " LEFT" : "") + " JOIN LATERAL " + right + " AS " + alias
                + " ON TRUE";
        return new Select(
                Stage.OPEN, concat(left.columns(), Select.columnsOf(alias, width(plan))), from, true, left.where(), "");
    }

    private Select aggregate(Aggregate aggregate) {
        Select input = open(aggregate.getInput());
        // Two keys that are one column would be one key to the database, which grouping sets can tell apart.
        if (aggregate.getGroupType() != Aggregate.Group.SIMPLE) {
            input = nested(input);
        }
        ExpressionWriter expressions = expressions(input.columns());
        List<String> columns = new ArrayList<>(pick(input.columns(), aggregate.getGroupSet()));
        String tail = columns.isEmpty() ? "" : " GROUP BY " + String.join(", ", columns);
        if (aggregate.getGroupType() != Aggregate.Group.SIMPLE
                || (aggregate.getAggCallList().isEmpty() && columns.isEmpty())) {
            List<String> inputColumns = input.columns();
            tail = aggregate.getGroupSets().stream()
                    .map(set -> "(" + String.join(", ", pick(inputColumns, set)) + ")")
                    .collect(Collectors.joining(", ", " GROUP BY GROUPING SETS (", ")"));
        }
        aggregate
                .getAggCallList()
                .forEach(call -> columns.add(overNoRowsToo(call, expressions.aggregate(call, aggregate.getInput()))));
        return input.with(Stage.CLOSED, columns, tail);
    }

    /** In a correlated sub-query with no rows, DuckDB gives the grand total's row a {@code grouping} of NULL. */
    private String overNoRowsToo(AggregateCall call, String sql) {
        return call.getAggregation().getKind() == SqlKind.GROUPING && !parameters.isEmpty()
                ? "coalesce(" + sql + ", " + ((1L << call.getArgList().size()) - 1) + ")"
                : sql;
    }

    private Select sort(Sort sort) {
        Select input = open(sort.getInput());
        String tail = expressions(input.columns()).orderBy(sort.getCollation(), sort.getInput())
                + dialect.limit(
                        sort.fetch == null ? null : Literals.value(sort.fetch),
                        sort.offset == null ? null : Literals.value(sort.offset));
        return input.with(Stage.ORDERED, input.columns(), tail);
    }

    private Select values(Values values) {
        if (values.getTuples().size() <= 1) {
            List<? extends RexNode> row = values.getTuples().isEmpty()
                    ? RelOptUtil.getFieldTypeList(values.getRowType()).stream()
                            .map(Literals.REX::makeNullLiteral)
                            .toList()
                    : values.getTuples().get(0);
            String never = dialect.literal(false, Types.toCalcite(DataType.BOOLEAN));
            List<String> where = values.getTuples().isEmpty() ? List.of(never) : List.of();
            return new Select(Stage.CLOSED, expressions(List.of()).write(row), "", false, where, "");
        }
        String alias = newAlias();
        List<String> columns = Select.columnsOf(alias, width(values));
        String rows = values.getTuples().stream()
                .map(row -> "(" + String.join(", ", expressions(List.of()).write(row)) + ")")
                .collect(Collectors.joining(", "));
        return Select.of("(VALUES " + rows + ") AS " + Select.declared(alias, columns.size()), columns);
    }

    private List<String> conjuncts(RexNode condition, List<String> columns) {
        return expressions(columns).conditions(RelOptUtil.conjunctions(condition));
    }

    private ExpressionWriter expressions(List<String> columns) {
        return new ExpressionWriter(this, dialect, columns, parameters);
    }

    private String newAlias() {
        return "t" + aliases.incrementAndGet();
    }

    private static int width(RelNode node) {
        return node.getRowType().getFieldCount();
    }

    private static List<String> pick(List<String> columns, ImmutableBitSet fields) {
        return fields.asList().stream().map(columns::get).toList();
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
