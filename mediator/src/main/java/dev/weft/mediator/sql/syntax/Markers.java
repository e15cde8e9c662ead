package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.expression.Function;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** The calls that stand for something that a later step of planning works out. */
public final class Markers {
    /** Around the row number by which {@code DISTINCT ON} keeps the first row of each group. */
    public static final String DISTINCT_ON = "distinct_on";

    /** Around a text, and a sub-query whose rows are all keys. */
    public static final String NEAREST_KEY = "nearest_key";

    /** Around the condition of {@code WITH QUALITY AS}; the second also stands for its query's {@code DISTINCT}. */
    public static final String QUALITY = "with_quality";

    public static final String DISTINCT_QUALITY = "distinct_with_quality";

    /** Around the time of the query, and a value. */
    public static final String TIMELINESS = "timeliness";

    public static final String COMPLETENESS = "completeness";
    public static final String SAME = "same";
    public static final String MEMBER_OF = "member_of";

    public static final String CLEANLINESS = "cleanliness";
    public static final String SUSPECTS = "suspects";

    /** The functions that look at the source cells behind a value. */
    public static final List<String> MEASURES = List.of(CLEANLINESS, SUSPECTS, COMPLETENESS, TIMELINESS);

    private Markers() {}

    static RexNode mark(String marker, RelDataType type, List<RexNode> operands) {
        return Function.call(marker, type, operands);
    }
}
