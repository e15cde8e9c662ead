package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.FALSE;
import static dev.weft.cleaning.algebra.Scalars.TRUE;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.scrub.RuleFormulas.and;
import static dev.weft.cleaning.scrub.RuleFormulas.columns;
import static dev.weft.cleaning.scrub.RuleFormulas.not;
import static dev.weft.cleaning.scrub.RuleFormulas.refusal;
import static dev.weft.cleaning.scrub.RuleFormulas.where;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.layer.Cells;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Takes the one number or date out of a text such as {@code 12 pcs}. What could be read in two ways is left alone. */
public record Parse(int column, DataType type) implements Repair {
    private static final double CONFIDENCE = 0.9;

    // A single letter that touches the digits may be a mistyped one, and a sign or bracket may change the meaning.
    private static final String BEFORE = "^(?:[[:alpha:]\\s.:~=#$€£¥'\"]*[\\s:~=#$€£¥'\"])?";
    private static final String AFTER = "(?:(?:[\\s$€£¥'\"*]|[[:alpha:]]{2})[[:alpha:]\\s.$€£¥'\"*]*)?$";
    private static final String SCALED =
            "(?:^|[^a-z])(?:k|m|mm|mn|mio|bn|doz|(?:dozen|hundred|thousand|million|billion|lakh|crore)s?|minus|cr)(?:$|[^a-z])";
    private static final String PLAIN = "[+-]?\\d+(?:\\.\\d+)?";
    private static final String GROUPED = "[+-]?[1-9]\\d{0,2}(?:(?:,\\d{3})+\\.\\d+|(?:,\\d{3}){2,})";
    private static final String GROUPED_WHOLE = "[+-]?[1-9]\\d{0,2}(?:,\\d{3})+";
    private static final String DATE = "^\\D*(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})\\D*$";

    /** The column and the type are those of the check's {@code TRY_CAST}. */
    public static Parse of(Constraint constraint) {
        Set<Parse> casts = new HashSet<>();
        if (constraint instanceof Check check) {
            collect(check.condition(), casts);
        }
        if (casts.size() != 1 || !casts.stream().allMatch(cast -> cast.type.isNumber() || cast.type.isTemporal())) {
            throw refusal(
                    "PARSE needs a check that one column holds numbers or dates, as in CHECK (TRY_CAST(qty AS int) IS NOT NULL OR qty IS NULL).");
        }
        return casts.iterator().next();
    }

    private static void collect(RexNode term, Set<Parse> casts) {
        if (term.isA(SqlKind.SAFE_CAST) && columns(term).cardinality() == 1) {
            casts.add(new Parse(columns(term).nth(0), Types.of(term.getType())));
        } else if (term instanceof RexCall other) {
            other.getOperands().forEach(operand -> collect(operand, casts));
        }
    }

    @Override
    public ImmutableBitSet writes() {
        return ImmutableBitSet.of(column);
    }

    @Override
    public RexNode apply(Attempt attempt) {
        Cells rows = attempt.rows();
        RexNode text = asText(rows.values().get(column));
        RexNode found = rows.field(where(attempt.open(), type.isNumber() ? number(text) : date(text)));
        // A column with misfits is read in its own type, which must round nothing away.
        RexNode read = Expressions.tryCast(
                found, Types.of(CommonType.intended(rows.values().get(column).getType())));
        RexNode isExact = type.isNumber()
                ? call("=", Expressions.tryCast(read, DataType.DOUBLE), Expressions.tryCast(found, DataType.DOUBLE))
                : TRUE;
        rows.set(column, and(call("is not null", Expressions.tryCast(found, type)), isExact), found, real(CONFIDENCE));
        return FALSE;
    }

    private RexNode number(RexNode text) {
        // 1,200 is a whole number in only one way.
        String pattern = BEFORE + "(" + PLAIN + "|" + (type.isInteger() ? GROUPED_WHOLE : GROUPED) + ")" + AFTER;
        RexNode digits = call("replace", replaced(text, pattern, "\\1"), Literals.text(","), Literals.text(""));
        return where(
                and(call("~", text, Literals.text(pattern)), not(call("~*", text, Literals.text(SCALED)))), digits);
    }

    private static RexNode date(RexNode text) {
        RexNode day = Expressions.tryCast(replaced(text, DATE, "\\1-\\2-\\3"), DataType.DATE);
        return where(call("~", text, Literals.text(DATE)), asText(day));
    }

    private static RexNode replaced(RexNode text, String pattern, String by) {
        return call("regexp_replace", text, Literals.text(pattern), Literals.text(by));
    }
}
