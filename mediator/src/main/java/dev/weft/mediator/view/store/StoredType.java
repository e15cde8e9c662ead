package dev.weft.mediator.view.store;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.type.Mostly;
import dev.weft.adapters.type.Types;
import dev.weft.adapters.type.Undecided;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** A type with what only plans know of it, so that a query means the same on a materialized view as on its definition. */
record StoredType(
        DataType plain,
        boolean quotient,
        @Nullable Mostly mostly,
        @Nullable Undecided undecided,
        @Nullable StoredType element) {

    static StoredType of(RelDataType type) {
        RelDataType element = type.getComponentType();
        return new StoredType(
                Types.of(type),
                Types.isQuotient(type),
                Types.asMostly(type).orElse(null),
                Types.asUndecided(type).orElse(null),
                element == null ? null : of(element));
    }

    RelDataType toCalcite() {
        if (element != null) {
            return Types.nullable(Types.FACTORY.createArrayType(element.toCalcite(), -1));
        } else if (mostly != null) {
            return Types.mostly(mostly);
        } else if (undecided != null) {
            return Types.undecided(undecided);
        }
        return quotient ? Types.QUOTIENT : Types.toCalcite(plain);
    }
}
