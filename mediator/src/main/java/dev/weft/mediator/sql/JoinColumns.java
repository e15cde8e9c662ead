package dev.weft.mediator.sql;

import static java.util.Objects.requireNonNull;

import dev.weft.mediator.sql.syntax.ParsedQuery.ColumnOrItem;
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
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.DelegatingScope;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** The columns that {@code USING} and {@code NATURAL} merge. Calcite finds them only in the select list. */
final class JoinColumns {
    private final SqlValidatorImpl validator;

    /** The joins of the statement that merge columns. */
    private final List<SqlJoin> merging = new ArrayList<>();

    JoinColumns(SqlValidatorImpl validator) {
        this.validator = validator;
    }

    void note(SqlJoin join) {
        if (join.isNatural() || join.getConditionType() == JoinConditionType.USING) {
            merging.add(join);
        }
    }

    /** Spells out each bare name of a merged column, be it of this query or of one around it. */
    SqlNode expand(SqlNode expression, SqlValidatorScope scope) {
        if (merging.isEmpty()) {
            return expression;
        }
        return requireNonNull(expression.accept(new SqlShuttle() {
            @Override
            public SqlNode visit(SqlIdentifier name) {
                return name.isSimple() ? resolve(name, scope) : name;
            }

            /** An alias is no reference, and a sub-query has its turn when it is validated. */
            @Override
            public @Nullable SqlNode visit(SqlCall call) {
                if (call.getKind() == SqlKind.AS) {
                    call.setOperand(0, call.operand(0).accept(this));
                    return call;
                }
                return call instanceof SqlSelect || call instanceof SqlWith ? call : super.visit(call);
            }
        }));
    }

    /** The same for all clauses of a query whose {@code FROM} has been validated. */
    void expand(SqlSelect select) {
        SqlValidatorScope scope = validator.getWhereScope(select);
        SqlNodeList items = select.getSelectList();
        for (int i = 0; i < items.size(); i++) {
            SqlNode item = items.get(i);
            SqlNode expanded = expand(item, scope);
            items.set(
                    i,
                    item instanceof SqlIdentifier name && !expanded.equals(name)
                            ? SqlStdOperatorTable.AS.createCall(item.getParserPosition(), expanded, name)
                            : expanded);
        }
        select.setWhere(select.getWhere() == null ? null : expand(select.getWhere(), scope));
        select.setHaving(select.getHaving() == null ? null : expand(select.getHaving(), scope));
        select.setGroupBy(select.getGroup() == null ? null : (SqlNodeList) expand(select.getGroup(), scope));
        select.setOrderBy(select.getOrderList() == null ? null : (SqlNodeList) expand(select.getOrderList(), scope));
    }

    /** The nearest tables that have the name decide. It stays as it is unless one join merges them all. */
    private SqlNode resolve(SqlIdentifier name, SqlValidatorScope scope) {
        List<SqlValidatorNamespace> holders = holders(name, scope);
        if (holders.isEmpty()) {
            return scope instanceof DelegatingScope inner && !(name instanceof ColumnOrItem)
                    ? resolve(name, inner.getParent())
                    : name;
        }
        return merging.stream()
                .filter(join -> holders.size() > 1 && holders.stream().allMatch(table -> joins(join, table)))
                .map(join -> find(join, name))
                .filter(found -> found.size() == 1)
                .map(found -> found.get(0))
                .findFirst()
                .orElse(name);
    }

    /** The scope's own tables that have a column of this name. */
    List<SqlValidatorNamespace> holders(SqlIdentifier name, SqlValidatorScope scope) {
        SqlNameMatcher matcher = validator.getCatalogReader().nameMatcher();
        return scope instanceof ListScope tables
                ? tables.getChildren().stream()
                        .filter(table -> matcher.field(table.getRowType(), name.getSimple()) != null)
                        .toList()
                : List.of();
    }

    private boolean joins(SqlNode from, SqlValidatorNamespace table) {
        return from instanceof SqlJoin join
                ? joins(join.getLeft(), table) || joins(join.getRight(), table)
                : table.equals(validator.getNamespace(from));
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
