package dev.weft.mediator.sql;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** The columns that {@code USING} and {@code NATURAL} merge. Calcite finds them only in the select list. */
final class JoinColumns {
    private final SqlValidatorImpl validator;

    JoinColumns(SqlValidatorImpl validator) {
        this.validator = validator;
    }

    /** Spells out each bare name of a merged column in a query whose {@code FROM} has been validated. */
    void expand(SqlSelect select) {
        if (!(select.getFrom() instanceof SqlJoin from) || !merges(from)) {
            return;
        }
        SqlShuttle expansion = new SqlShuttle() {
            @Override
            public SqlNode visit(SqlIdentifier name) {
                List<SqlNode> found = name.isSimple() ? find(from, name) : List.of();
                return found.size() == 1 ? found.get(0) : name;
            }

            /**
             * An alias is no reference, and a sub-query's own tables come first for the names in it. One that has none
             * is changed in place, since Calcite has no scope for a copy.
             */
            @Override
            public @Nullable SqlNode visit(SqlCall call) {
                if (call.getKind() == SqlKind.AS) {
                    call.setOperand(0, call.operand(0).accept(this));
                    return call;
                }
                if (!(call instanceof SqlSelect inner)) {
                    return super.visit(call);
                }
                if (inner.getFrom() == null) {
                    expand(inner, this);
                }
                return inner;
            }
        };
        expand(select, expansion);
    }

    private static void expand(SqlSelect select, SqlShuttle expansion) {
        SqlNodeList items = select.getSelectList();
        for (int i = 0; i < items.size(); i++) {
            SqlNode item = items.get(i);
            SqlNode expanded = requireNonNull(item.accept(expansion));
            items.set(
                    i,
                    item instanceof SqlIdentifier name && name.isSimple()
                            ? SqlStdOperatorTable.AS.createCall(item.getParserPosition(), expanded, name)
                            : expanded);
        }
        select.setWhere(select.getWhere() == null ? null : select.getWhere().accept(expansion));
        select.setHaving(select.getHaving() == null ? null : select.getHaving().accept(expansion));
        select.setGroupBy(
                select.getGroup() == null
                        ? null
                        : (SqlNodeList) select.getGroup().accept(expansion));
        select.setOrderBy(
                select.getOrderList() == null
                        ? null
                        : (SqlNodeList) select.getOrderList().accept(expansion));
    }

    /** Turns a validated join's {@code USING} or {@code NATURAL} into {@code ON}. */
    void spellOut(SqlJoin join) {
        List<String> names = validator.usingNames(join);
        if (names == null) {
            return;
        }
        SqlParserPos position = join.getParserPosition();
        SqlNode condition = SqlLiteral.createBoolean(true, position);
        for (String name : names) {
            SqlIdentifier column = new SqlIdentifier(name, position);
            SqlNode equality = SqlStdOperatorTable.EQUALS.createCall(
                    position,
                    find(join.getLeft(), column).get(0),
                    find(join.getRight(), column).get(0));
            condition = SqlStdOperatorTable.AND.createCall(position, condition, equality);
        }
        join.setOperand(1, SqlLiteral.createBoolean(false, position));
        join.setOperand(4, JoinConditionType.ON.symbol(position));
        join.setOperand(5, condition);
    }

    private boolean merges(SqlNode from) {
        return from instanceof SqlJoin join
                && (validator.usingNames(join) != null || merges(join.getLeft()) || merges(join.getRight()));
    }

    /** All that a bare name could mean in a part of {@code FROM}. */
    private List<SqlNode> find(SqlNode from, SqlIdentifier name) {
        SqlNameMatcher matcher = validator.getCatalogReader().nameMatcher();
        SqlParserPos position = name.getParserPosition();
        if (!(from instanceof SqlJoin join)) {
            RelDataTypeField field =
                    matcher.field(requireNonNull(validator.getNamespace(from)).getRowType(), name.getSimple());
            return field == null
                    ? List.of()
                    : List.of(new SqlIdentifier(
                            List.of(requireNonNull(SqlValidatorUtil.alias(from)), field.getName()), position));
        }
        List<SqlNode> both = new ArrayList<>(find(join.getLeft(), name));
        both.addAll(find(join.getRight(), name));
        List<String> merged = validator.usingNames(join);
        if (both.size() != 2 || merged == null || merged.stream().noneMatch(name.getSimple()::equalsIgnoreCase)) {
            return both;
        }
        return List.of(
                switch (join.getJoinType()) {
                    case FULL -> SqlStdOperatorTable.COALESCE.createCall(position, both);
                    case RIGHT -> both.get(1);
                    default -> both.get(0);
                });
    }
}
