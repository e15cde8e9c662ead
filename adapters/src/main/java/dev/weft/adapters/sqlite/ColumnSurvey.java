package dev.weft.adapters.sqlite;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Tally;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles one column's type from its stored values. The declared type decides only among types that hold them all. */
final class ColumnSurvey {
    private static final Pattern PRECISION = Pattern.compile("\\(\\s*(\\d{1,2})\\s*(?:,\\s*(\\d{1,2})\\s*)?\\)");

    private final String name;
    private final String declared;
    private final DataType intended;
    private final Set<String> storage;
    private final Tally tally = new Tally();
    private boolean onlyFlags = true;
    private boolean onlyPlainDates = true;

    /** {@code storage} holds what {@code typeof} gives for the values that are not NULL. */
    ColumnSurvey(String name, String declared, Set<String> storage) {
        this.name = name;
        this.declared = declared.toLowerCase(Locale.ROOT);
        this.intended = intended();
        this.storage = storage;
    }

    private DataType intended() {
        if (declares("int")) {
            return DataType.BIGINT;
        }
        if (isDeclaredText()) {
            return DataType.TEXT;
        }
        if (declares("real", "floa", "doub")) {
            return DataType.DOUBLE;
        }
        if (declares("dec", "numeric", "money")) {
            Matcher digits = PRECISION.matcher(declared);
            boolean given = digits.find();
            int scale = given && digits.group(2) != null ? Integer.parseInt(digits.group(2)) : 0;
            int precision = Math.max(given ? Integer.parseInt(digits.group(1)) : 1, Math.max(1, scale));
            return precision <= DataType.MAX_PRECISION ? DataType.decimal(precision, scale) : DataType.decimal(1, 0);
        }
        if (declares("datetime", "timestamp")) {
            return DataType.TIMESTAMP;
        }
        if (declares("date")) {
            return DataType.DATE;
        }
        if (declares("bool")) {
            return DataType.BOOLEAN;
        }
        return declares("blob") ? DataType.BYTES : DataType.TEXT;
    }

    private boolean declares(String... words) {
        return Stream.of(words).anyMatch(declared::contains);
    }

    /** SQLite's own rule for a column that stores every number as text. */
    private boolean isDeclaredText() {
        return !declares("int") && declares("char", "clob", "text");
    }

    private boolean stores(String... classes) {
        return Set.of(classes).containsAll(storage);
    }

    /** False where the values are just what was declared, so that they need not be read. */
    boolean needsValues() {
        return !(storage.isEmpty()
                || (isDeclaredText() && storage.contains("text"))
                || (intended.equals(DataType.BIGINT) && stores("integer"))
                || (intended.equals(DataType.DOUBLE) && stores("real"))
                || (intended.equals(DataType.BYTES) && stores("blob")));
    }

    void add(@Nullable Object value) {
        tally.add(value);
        if (value != null) {
            onlyFlags &= value instanceof Long flag && (flag == 0 || flag == 1);
            onlyPlainDates &=
                    value instanceof String text && text.length() == "2024-12-31".length() && text.charAt(4) == '-';
        }
    }

    StoredColumn settle() {
        InferredType type = type();
        return new StoredColumn(type.column(name, declared), type.mostly() == null && isComparable(type.type()));
    }

    private InferredType type() {
        if (!needsValues() || tally.isEmpty() || (intended.equals(DataType.BOOLEAN) && onlyFlags)) {
            return InferredType.of(intended);
        }
        InferredType found = tally.settle();
        if (found.mostly() != null) {
            return new InferredType(DataType.TEXT, towardDeclared(found.mostly()));
        }
        return InferredType.of(towardDeclared(found.type()));
    }

    private DataType towardDeclared(DataType found) {
        if (intended.kind() == DataType.Kind.DECIMAL && found.isNumber()) {
            // SQLite stores the decimal 0.99 as a double.
            return tally.numbersAsDecimal().map(this::withDeclaredDigits).orElse(found);
        }
        return intended.equals(DataType.TIMESTAMP) && found.equals(DataType.DATE) ? intended : found;
    }

    private DataType withDeclaredDigits(DataType found) {
        int whole = Math.max(found.wholeDigits(), intended.wholeDigits());
        return found.scale() <= intended.scale() && whole + intended.scale() <= DataType.MAX_PRECISION
                ? DataType.decimal(whole + intended.scale(), intended.scale())
                : found;
    }

    private boolean isComparable(DataType type) {
        return switch (type.kind()) {
            case BIGINT, BOOLEAN -> stores("integer");
            case DOUBLE -> stores("integer", "real");
            case DECIMAL -> stores("integer", "real") && type.precision() <= SqliteDialect.DIGITS_A_DOUBLE_KEEPS;
            // Any other column would first try to make a number of the text that it is compared with.
            case TEXT -> stores("text") && isDeclaredText();
            case DATE -> onlyPlainDates;
            default -> false;
        };
    }
}
