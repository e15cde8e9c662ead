package dev.weft.cleaning.fuse;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.algebra.Scalars.sortableIdentity;
import static dev.weft.cleaning.algebra.Scalars.typed;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** The small expressions that fusion is written in. */
final class FusionFormulas {
    static final RexNode ONE = Literals.integer(1);

    private FusionFormulas() {}

    static RexNode nothing(RexNode like) {
        return Literals.REX.makeNullLiteral(Types.nullable(like.getType()));
    }

    /** The value where the condition holds, and else NULL. */
    static RexNode where(RexNode condition, RexNode value) {
        return condition.isAlwaysTrue() ? value : call("case", condition, value, nothing(value));
    }

    static RexNode both(RexNode one, RexNode other) {
        return one.isAlwaysTrue() ? other : call("and", one, other);
    }

    /** 1 where a condition holds, and else NULL. */
    static RexNode tick(RexNode condition) {
        return where(condition, ONE);
    }

    /** What is equal for equal values of any type. */
    static RexNode identity(RexNode value) {
        DataType type = Types.of(value.getType());
        if (type.kind() == DataType.Kind.ARRAY && type.elementType().equals(DataType.JSON)) {
            return asText(Keys.identity(call("to_jsonb", value)));
        }
        return sortableIdentity(value);
    }

    /** A value cast to exactly this type, down to whether it may be NULL. */
    static RexNode converted(RexNode value, RelDataType type) {
        return typed(Types.same(value.getType(), type) ? value : Casts.cast(value, type), type);
    }

    /** A user's term, on these values in place of its fields. */
    static RexNode on(RexNode term, List<RexNode> values) {
        return term.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef field) {
                return converted(values.get(field.getIndex()), field.getType());
            }
        });
    }

    static List<RexNode> and(List<RexNode> fields, RexNode... more) {
        return Stream.concat(fields.stream(), Stream.of(more)).toList();
    }
}
