package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.linkage.semantic.Operations;
import dev.weft.linkage.semantic.SemanticType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The semantic type that a column was found to have.
 *
 * @param forms a sketch of the values' normal forms, if tables may be joined on the type
 * @param distinctForms the number of those, or 0
 */
public record Typing(String type, String family, @Nullable SetSketch forms, long distinctForms) {
    static RexNode form(SemanticType type, RexNode value) {
        return Expressions.cast(Operations.normalForm(type, value), DataType.TEXT);
    }
}
