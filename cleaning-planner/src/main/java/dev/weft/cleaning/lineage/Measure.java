package dev.weft.cleaning.lineage;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.type.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlBasicAggFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;

/** What is asked of a lineage. The lists are arrays of {@link Mentions}, and NULL when empty. */
enum Measure {
    /** The product of the cells' scores. */
    CLEANLINESS,
    /** A list of the suspect cells, each once. */
    SUSPECTS,
    /** A list of all cells, each once for each of its parts. */
    SOURCES,
    /** A list of the doubted cells, each once for every merged row that it is behind. */
    DOUBTED_USES,
    /** The same of all cells. */
    ALL_USES,
    /** What tells the row from others and is the same in every run: row keys, or the keys of its group. */
    IDENTITY;

    private static final SqlAggFunction CONCATENATION = ofLists("array_cat_agg");
    private static final SqlAggFunction UNION = ofLists("array_union_agg");

    private static SqlAggFunction ofLists(String name) {
        return SqlBasicAggFunction.create(
                name, SqlKind.OTHER_FUNCTION, ReturnTypes.ARG0_FORCE_NULLABLE, OperandTypes.ANY);
    }

    boolean listsUndoubted() {
        return this == SOURCES || this == ALL_USES;
    }

    boolean isSet() {
        return this == SUSPECTS || this == SOURCES;
    }

    /** What makes one answer of those of several rows. */
    SqlAggFunction merge() {
        return switch (this) {
            case CLEANLINESS -> SqlStdOperatorTable.AVG;
            case SUSPECTS, SOURCES -> UNION;
            case DOUBTED_USES, ALL_USES -> CONCATENATION;
            case IDENTITY -> SqlStdOperatorTable.MIN;
        };
    }

    RelDataType type() {
        return Types.nullable(Types.toCalcite(
                switch (this) {
                    case CLEANLINESS -> DataType.DOUBLE;
                    case IDENTITY -> DataType.TEXT;
                    default -> DataType.arrayOf(DataType.TEXT);
                }));
    }
}
