package dev.weft.mediator.sql.syntax;

import java.util.EnumSet;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** An item of {@code ORDER BY}. */
record SortKey(SqlNode value, boolean descending, boolean nullsFirst) {
    /** As Calcite writes it. */
    SqlNode node() {
        SqlParserPos position = value.getParserPosition();
        SqlNode directed = descending ? SqlStdOperatorTable.DESC.createCall(position, value) : value;
        return (nullsFirst ? SqlStdOperatorTable.NULLS_FIRST : SqlStdOperatorTable.NULLS_LAST)
                .createCall(position, directed);
    }

    /** As a window writes it. */
    Set<SqlKind> flags() {
        SqlKind nulls = nullsFirst ? SqlKind.NULLS_FIRST : SqlKind.NULLS_LAST;
        return descending ? EnumSet.of(SqlKind.DESCENDING, nulls) : EnumSet.of(nulls);
    }
}
