package dev.weft.mediator.sql;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Where a query groups by a table's declared primary key, it may use that table's other columns too. */
final class DependentColumns {
    private final SqlNameMatcher matcher;
    private final String alias;
    private final RelDataType table;

    DependentColumns(SqlNameMatcher matcher, String alias, RelDataType table) {
        this.matcher = matcher;
        this.alias = alias;
        this.table = table;
    }

    /** The columns to add to {@code GROUP BY}, where they split no group. Only those that the query uses are worth it. */
    List<SqlIdentifier> of(SqlSelect select, SqlNodeList keys, List<String> primaryKey) {
        List<String> grouped = keys.stream()
                .flatMap(key -> key instanceof SqlIdentifier name ? columns(name).stream() : Stream.empty())
                .toList();
        if (!grouped.containsAll(primaryKey)) {
            return List.of();
        }
        Set<String> used = new LinkedHashSet<>();
        SqlBasicVisitor<@Nullable Void> uses = new SqlBasicVisitor<>() {
            @Override
            public @Nullable Void visit(SqlCall call) {
                if (call.getKind() == SqlKind.AS) {
                    return call.operand(0).accept(this);
                }
                boolean aggregate =
                        call.getOperator().isAggregator() || call.isA(Set.of(SqlKind.FILTER, SqlKind.WITHIN_GROUP));
                return aggregate || call.getKind() == SqlKind.EXISTS ? null : super.visit(call);
            }

            @Override
            public @Nullable Void visit(SqlIdentifier name) {
                used.addAll(columns(name));
                return null;
            }
        };
        Stream.of(select.getSelectList(), select.getHaving(), select.getOrderList())
                .filter(Objects::nonNull)
                .forEach(clause -> clause.accept(uses));
        return used.stream()
                .filter(column -> !grouped.contains(column))
                .map(column -> new SqlIdentifier(List.of(alias, column), keys.getParserPosition()))
                .toList();
    }

    private List<String> columns(SqlIdentifier name) {
        if (name.names.size() > 1 && !matcher.matches(alias, name.names.get(0))) {
            return List.of();
        }
        if (name.isStar()) {
            return table.getFieldNames();
        }
        RelDataTypeField field = matcher.field(table, Util.last(name.names));
        return field == null ? List.of() : List.of(field.getName());
    }
}
