package dev.weft.adapters.trino.engine;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.trino.sql.TrinoSql;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Judges whether a connector gives the values that Weft would read from the store itself. */
record ColumnFits(SourceTable table, String connector, boolean isTrinoSource) {
    /** Of other documents' values the connector makes NULL or its own text. */
    private static final Pattern EVEN_FIELD = Pattern.compile(
            "string|object_id|boolean|date_time|decimal128|null|(double|int32|int64)( or (int32|int64))*");

    /** Declared types that a connector prints in its own way. */
    private static final Pattern RESPELT = Pattern.compile(
            "(?i)(inet|money|bit|xml|hstore|year|set\\b|time(\\(\\d\\))? with time zone|.* zerofill).*");

    private static final Pattern PLAIN_TEXT = Pattern.compile("(?i).*(char|text).*");

    /** The types of values in delimited text, workbooks and JSON files. */
    private static final Pattern PARSED = Pattern.compile("(text|as written|string|number)( or .*)?");

    /** {@code namesakes} are the cluster's columns of the same name in any case. */
    ColumnFit of(Column own, List<Column> namesakes) {
        if (namesakes.size() > 1 || hasTwin(own)) {
            return new ColumnFit.Inexact("another column's name differs only in case");
        }
        if (!TextForm.exists(own.type())) {
            return new ColumnFit.Inexact("it has no interval of both months and microseconds");
        }
        Optional<UnaryOperator<String>> conversion =
                namesakes.stream().findFirst().flatMap(theirs -> conversion(own, theirs));
        if (conversion.isPresent()) {
            return flaw(own, namesakes.get(0))
                    .<ColumnFit>map(ColumnFit.Inexact::new)
                    .orElse(new ColumnFit.Exact(conversion.get()));
        }
        return isBeyondConnectors(own)
                ? new ColumnFit.Inexact("its connector has no " + own.nativeType())
                : new ColumnFit.Different(
                        own.type() + (own.mostly() == null ? "" : ", mostly " + own.mostly()),
                        namesakes.isEmpty() ? "missing" : namesakes.get(0).nativeType());
    }

    private boolean hasTwin(Column own) {
        return table.schema().columnNames().stream()
                        .filter(own.name()::equalsIgnoreCase)
                        .count()
                > 1;
    }

    private boolean isDeclared() {
        return table.source().declaresTypes();
    }

    private Optional<UnaryOperator<String>> conversion(Column own, Column theirs) {
        DataType wanted = own.type();
        DataType given = theirs.type();
        if (isSame(wanted, given)) {
            return Optional.of(mayBeEndOfDay(own) ? time -> beforeEndOfDay(time, own) : UnaryOperator.identity());
        }
        if (isDeclared() && wanted.trimmed() && given.equals(DataType.TEXT) && connector.equals("postgresql")) {
            return Optional.of(text -> unrounded(text, own));
        }
        boolean holdsAll = (wanted.isInteger() && given.equals(DataType.BIGINT))
                || (wanted.kind() == Kind.DECIMAL
                        && given.kind() == Kind.DECIMAL
                        && given.scale() >= wanted.scale()
                        && given.wholeDigits() >= wanted.wholeDigits())
                || (own.nativeType().equals("date_time") && given.equals(DataType.TIMESTAMP));
        return !isDeclared() && holdsAll ? Optional.of(value -> cast(value, wanted)) : Optional.empty();
    }

    private static boolean isSame(DataType one, DataType other) {
        return one.kind() == other.kind()
                && one.precision() == other.precision()
                && one.scale() == other.scale()
                && Objects.equals(one.element(), other.element());
    }

    /** The scale of such a numeric comes from a sample, and Trino's cast would round a longer value in silence. */
    private String unrounded(String text, Column own) {
        String message = "The column " + table.schema().name() + "." + own.name() + " has a value with more than "
                + own.type().scale() + " decimals. Read that column once with --engine local, so that Weft measures it";
        return "if(regexp_like(" + text + ", '\\.\\d{" + own.type().scale() + ",}[1-9]'), fail("
                + Dialect.quoteText(message) + "), " + cast(text, own.type()) + ")";
    }

    /** PostgreSQL's connector reads 24:00 as the last time that the column's digits can say. */
    private boolean mayBeEndOfDay(Column own) {
        return !isTrinoSource && connector.equals("postgresql") && own.type().equals(DataType.TIME);
    }

    private String beforeEndOfDay(String time, Column own) {
        String message = "The column " + table.schema().name() + "." + own.name()
                + " holds 23:59:59.999999 or 24:00, which Trino cannot tell apart. Read it with --engine local";
        return "if(" + time + " = TIME '23:59:59.999999', fail(" + Dialect.quoteText(message) + "), " + time + ")";
    }

    private static String cast(String value, DataType type) {
        return "CAST(" + value + " AS " + TrinoSql.typeName(type) + ")";
    }

    /** What would go wrong though the types agree. */
    private Optional<String> flaw(Column own, Column theirs) {
        if (isTrinoSource) {
            return Optional.empty();
        } else if (own.type().kind() == Kind.JSON
                || DataType.JSON.equals(own.type().element())) {
            return Optional.of("it rewrites the keys and numbers of JSON");
        } else if (isDeclared()) {
            return isRespelt(own)
                    ? Optional.of("it has its own way with the type " + own.nativeType())
                    : Optional.empty();
        } else if (connector.equals("mongodb")) {
            if (table.schema().columnNames().stream()
                    .anyMatch(other -> own.name().startsWith(other + "."))) {
                return Optional.of("some documents have no object on the way to it");
            }
            boolean isId = own.nativeType().equals("object_id");
            return EVEN_FIELD.matcher(own.nativeType()).matches()
                            && isId == theirs.nativeType().equalsIgnoreCase("ObjectId")
                    ? Optional.empty()
                    : Optional.of("it would drop or change values of the type " + own.nativeType());
        }
        return PARSED.matcher(own.nativeType()).matches()
                ? Optional.of("it parses text files by other rules")
                : Optional.empty();
    }

    /** MySQL's connectors get six digits of a float and a timestamp in the server's zone, and take zerofill as signed. */
    private boolean isRespelt(Column own) {
        return RESPELT.matcher(own.nativeType()).matches()
                // With fewer digits, the last time of a day is too common a value to refuse.
                || (mayBeEndOfDay(own) && own.nativeType().matches("time\\([0-5]\\).*"))
                || (connector.matches("mysql|mariadb")
                        && (own.type().equals(DataType.REAL) || own.type().equals(DataType.TIMESTAMPTZ)));
    }

    /** Whether a difference is to be expected of a catalog that is right. */
    private boolean isBeyondConnectors(Column own) {
        if (!isDeclared() || isTrinoSource) {
            return false;
        }
        return isRespelt(own)
                || switch (own.type().kind()) {
                    case ARRAY, JSON -> true;
                    case TEXT -> !PLAIN_TEXT.matcher(own.nativeType()).matches();
                    default -> false;
                };
    }
}
