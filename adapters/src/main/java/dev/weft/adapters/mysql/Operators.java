package dev.weft.adapters.mysql;

import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.sql.Untranslatable;
import dev.weft.adapters.type.Types;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Which of a plan's operators the server is sent. */
record Operators(ColumnOrigins origins) {
    void check(RelNode node) {
        boolean isSent;
        if (node instanceof Aggregate aggregate) {
            isSent = aggregate.getGroupType() == Aggregate.Group.SIMPLE
                    && aggregate.getRowType().getFieldCount() > 0
                    && areKeys(aggregate.getInput(), RelOptUtil.getAllFields(aggregate));
        } else if (node instanceof Sort sort) {
            isSent = (sort.fetch != null || sort.offset != null)
                    && areKeys(sort.getInput(), sort.getCollation().getKeys());
        } else if (node instanceof Join join) {
            isSent = hasIndex(join);
        } else if (node instanceof Project project) {
            isSent = !project.containsOver() && project.getProjects().stream().noneMatch(SubQuery::occursIn);
        } else {
            isSent = node instanceof Filter filter
                    ? !SubQuery.occursIn(filter.getCondition())
                    : node instanceof TableScan;
        }
        if (!isSent) {
            throw new Untranslatable(node.getRelTypeName());
        }
    }

    private boolean areKeys(RelNode input, Collection<Integer> fields) {
        List<RelDataType> types = RelOptUtil.getFieldTypeList(input.getRowType());
        return fields.stream().noneMatch(field -> origins.isLong(input, field) || Types.isQuotient(types.get(field)));
    }

    /** Without an index to look rows up in, MariaDB compares every pair of them. */
    private boolean hasIndex(Join join) {
        JoinRelType type = join.getJoinType();
        if (type == JoinRelType.FULL || SubQuery.occursIn(join.getCondition())) {
            return false;
        }
        int width = join.getLeft().getRowType().getFieldCount();
        for (RexNode condition : RelOptUtil.conjunctions(join.getCondition())) {
            if (condition.isA(SqlKind.EQUALS)
                    && ((RexCall) condition).getOperands().get(0) instanceof RexInputRef one
                    && ((RexCall) condition).getOperands().get(1) instanceof RexInputRef other
                    && (one.getIndex() < width) != (other.getIndex() < width)) {
                Optional<StoredColumn> left = origins.column(join, Math.min(one.getIndex(), other.getIndex()));
                Optional<StoredColumn> right = origins.column(join, Math.max(one.getIndex(), other.getIndex()));
                if ((type != JoinRelType.RIGHT && isSought(right, left))
                        || ((type == JoinRelType.INNER || type == JoinRelType.RIGHT) && isSought(left, right))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isSought(Optional<StoredColumn> key, Optional<StoredColumn> by) {
        return key.filter(column -> column.declared().leadsIndex()
                        && (column.comparesBare()
                                || by.filter(column::collatesWith).isPresent()))
                .isPresent();
    }
}
