package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/**
 * An expression as Calcite's validator sees it. Its one definition builds the plan's expression from the operands',
 * and its type is whatever that gives.
 */
public final class Operator extends SqlOperator {
    /** The engine takes seconds to plan more. */
    static final int MOST_OPERATIONS = 10_000;

    private final String statement;
    private final Definition definition;

    /** Builds the expression. {@code query} is the plan of its sub-query, if it has one. */
    interface Definition {
        RexNode build(List<RexNode> operands, @Nullable BoundQuery query);
    }

    /** A sub-query's plan, and the outer values that its parameters stand for. */
    public record BoundQuery(RelNode plan, List<RexNode> arguments) {}

    /** Calcite takes two calls for the same if their operators' names are equal but for case. */
    Operator(String identity, String statement, Definition definition) {
        super(identity, SqlKind.OTHER_FUNCTION, MDX_PRECEDENCE, true, null, null, OperandTypes.VARIADIC);
        this.statement = statement;
        this.definition = definition;
    }

    /** The sub-query of a call. It is the last operand, and is wrapped in EXISTS so that Calcite scopes it. */
    public static Optional<SqlNode> subQuery(SqlCall call) {
        return call.operandCount() > 0
                        && call.operand(call.operandCount() - 1) instanceof SqlCall last
                        && last.getKind() == SqlKind.EXISTS
                ? Optional.of(last.operand(0))
                : Optional.empty();
    }

    /** The operands of a call but for its sub-query. */
    public static List<SqlNode> values(SqlCall call) {
        return call.getOperandList()
                .subList(0, call.operandCount() - (subQuery(call).isPresent() ? 1 : 0));
    }

    public RexNode build(SqlParserPos position, List<RexNode> operands, @Nullable BoundQuery query) {
        try {
            RexNode built = definition.build(operands, query);
            if (built.nodeCount() > MOST_OPERATIONS && operations(built) > MOST_OPERATIONS) {
                throw tooLarge();
            }
            return built;
        } catch (WeftException e) {
            throw Places.at(statement, position, e);
        }
    }

    private static long operations(RexNode node) {
        return node instanceof RexCall call && !Literals.isConstant(call)
                ? 1
                        + call.getOperands().stream()
                                .mapToLong(Operator::operations)
                                .sum()
                : 0;
    }

    static WeftException tooLarge() {
        return new WeftException(
                ErrorCode.LIMIT_EXCEEDED,
                "This expression has more than " + MOST_OPERATIONS
                        + " operations once it is written out. A long list fits in IN, or in a file to join to.");
    }

    /** The expression of a node that refers to no column. */
    static Optional<RexNode> constant(SqlNode node) {
        return node instanceof SqlCall call
                        && call.getOperator() instanceof Operator operator
                        && call.operandCount() == 0
                ? Optional.of(operator.build(call.getParserPosition(), List.of(), null))
                : Optional.empty();
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        List<RexNode> standIns = new ArrayList<>();
        for (SqlNode operand : values(call)) {
            RelDataType type = validator.deriveType(scope, operand);
            standIns.add(constant(operand).orElseGet(() -> new RexInputRef(standIns.size(), type)));
        }
        BoundQuery standIn = subQuery(call)
                .map(query -> new BoundQuery(
                        LogicalValues.createEmpty(Plans.newCluster(), validator.deriveType(scope, query)), List.of()))
                .orElse(null);
        return build(call.getParserPosition(), standIns, standIn).getType();
    }

    @Override
    public SqlSyntax getSyntax() {
        return SqlSyntax.FUNCTION;
    }

    @Override
    public boolean argumentMustBeScalar(int ordinal) {
        return false;
    }
}
