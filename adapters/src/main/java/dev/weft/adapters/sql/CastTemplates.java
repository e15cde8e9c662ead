package dev.weft.adapters.sql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.type.Types;
import org.apache.calcite.rel.type.RelDataType;

/**
 * The template for each conversion, for an engine whose own casts round, read and print otherwise than PostgreSQL's.
 * This chooses the kind of conversion, and an engine says each kind. {@code cast} is {@code CAST} or {@code TRY_CAST}.
 */
public abstract class CastTemplates {
    /** The decimals with which a JSON number is read before it is rounded to an integer. */
    private static final int JSON_SCALE = 18;

    protected abstract String typeName(DataType type);

    /** A real as the double of the six digits that it prints with. */
    protected abstract String realAsQuotient();

    /** A quotient rounded to {@link Types#QUOTIENT_DIGITS}. */
    protected abstract String roundedQuotient();

    /** To text. */
    protected abstract String printed(DataType from);

    /** From text. */
    protected abstract String parsed(DataType to, String cast);

    /** Between types of which neither is text, from one that is neither an array nor JSON. */
    protected abstract String converted(DataType from, DataType to, String cast);

    /** The array of what a template makes of each element. */
    protected abstract String eachElement(String array, String template);

    public final String template(RelDataType from, RelDataType to, boolean orNull) {
        String cast = orNull ? "TRY_CAST" : "CAST";
        if (Types.isQuotient(to) && Types.of(from).isNumber()) {
            return Types.of(from).kind() == Kind.REAL
                    ? realAsQuotient()
                    : Types.isQuotient(from) ? roundedQuotient() : "CAST($1 AS " + typeName(DataType.DOUBLE) + ")";
        }
        if (Types.isQuotient(from) && Types.of(to).isInteger()) {
            return cast + "(round($1) AS $T)";
        }
        return template(Types.of(from), Types.of(to), cast);
    }

    protected final String template(DataType from, DataType to, String cast) {
        String type = typeName(to);
        if (to.kind() == Kind.TEXT) {
            return printed(from);
        } else if (from.kind() == Kind.TEXT) {
            return parsed(to, cast);
        } else if (from.kind() == Kind.ARRAY) {
            return eachElement("$1", template(from.elementType(), to.elementType(), cast));
        } else if (from.kind() == Kind.JSON) {
            DataType read = to.isInteger() ? DataType.decimal(DataType.MAX_PRECISION, JSON_SCALE) : to;
            return cast + "(" + parsed(read, cast) + " AS " + type + ")";
        }
        return converted(from, to, cast);
    }

    /** What follows a value in the error of its cast. */
    protected static String notValid(DataType to) {
        return "is not a valid " + to + ". TRY_CAST reads such values as NULL"
                + (to.isNumber() ? ", and translate can first drop marks such as a currency sign" : "");
    }
}
