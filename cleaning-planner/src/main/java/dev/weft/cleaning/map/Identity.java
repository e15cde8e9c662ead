package dev.weft.cleaning.map;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.text;
import static dev.weft.cleaning.algebra.Scalars.asText;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.key.RowKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/**
 * Spells an identity, and makes its key. Users keep these keys, so the spelling must never change. It is the same for
 * equal values of any type and precision, and differs for all others.
 */
public final class Identity {
    private static final Set<Kind> UNSPELLABLE = Set.of(Kind.ARRAY, Kind.JSON, Kind.INTERVAL);
    private static final String PADDED = "^(-?\\d+)(?:\\.0*|(\\.\\d*[1-9])0*)$";
    private static final String TIMED = "^(\\d{4}-\\d\\d-\\d\\d)(?: 00:00:00|( [\\d:.]+))(?:\\+00)?$";

    private Identity() {}

    /** Whether equal values of the type always have one spelling. */
    public static boolean allows(DataType type) {
        return !UNSPELLABLE.contains(type.kind());
    }

    /** The first 128 bits of the SHA-256 of the target's name and the {@link #spelt} identity, in hex. NULL for NULL. */
    static RexNode key(String target, RexNode spelt) {
        RexNode start = call("||", RowKey.escaped(text(target.toLowerCase(Locale.ROOT))), text("|"));
        return Function.call("generated_key", Types.toCalcite(DataType.TEXT), List.of(call("||", start, spelt)));
    }

    /** The parts with {@code |} between them, and {@code \N} for NULL. */
    static RexNode spelt(List<RexNode> parts) {
        List<RexNode> pieces = new ArrayList<>();
        for (RexNode part : parts) {
            pieces.add(text("|"));
            pieces.add(call("coalesce", RowKey.escaped(spelt(part)), text("\\N")));
        }
        return call("concat", pieces.subList(1, pieces.size()));
    }

    private static RexNode spelt(RexNode part) {
        DataType type = Types.of(part.getType());
        boolean isMostly = Types.asMostly(part.getType()).isPresent();
        // Adding zero turns -0 into 0.
        RexNode value = type.kind() == Kind.DOUBLE || type.kind() == Kind.REAL
                ? call("+", part, Literals.of(0.0, type))
                : Keys.identity(part);
        RexNode text = asText(value);
        if (isMostly || type.kind() == Kind.DECIMAL) {
            text = call("regexp_replace", text, text(PADDED), text("\\1\\2"));
        }
        return isMostly || type.isTemporal() ? call("regexp_replace", text, text(TIMED), text("\\1\\2")) : text;
    }
}
