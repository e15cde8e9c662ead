package dev.weft.cleaning.detect;

import dev.weft.adapters.data.DataType;
import dev.weft.cleaning.count.Census;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeInference;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the few values that are not what nearly all of their column is: numbers, dates, or of a semantic type. */
final class Misfits implements Detector {
    static final double NOT_A_NUMBER = 0.95;

    /** A type does not know every right spelling, so this is less sure than that a word is no number. */
    private static final double NOT_OF_TYPE = 0.9;

    private static final Pattern AS_ZERO = Pattern.compile("(?<=[\\d.])[Oo]|[Oo](?=[\\d.])");

    /** At the end of a number, an l may be a unit. */
    private static final Pattern AS_ONE = Pattern.compile("[lI](?=[\\d.])");

    private static final Pattern DECIMAL_COMMA = Pattern.compile("(?<=\\d),(?=\\d\\d?$)");

    @Override
    public Map<String, Finding> detect(Subject column) {
        Map<String, Finding> found = new HashMap<>();
        DataType usual = column.column().mostly();
        SemanticType type = column.type();
        for (Census.Value value : column.values()) {
            if (usual != null && isMisfit(column, value.text())) {
                found.put(
                        value.text(),
                        misfit(NOT_A_NUMBER, usual.isNumber() ? "number" : "date", meant(usual, value.text())));
            } else if (type != null && TypeInference.isMisfit(type, value.text())) {
                found.put(value.text(), misfit(NOT_OF_TYPE, "valid " + type.name(), null));
            }
        }
        return found;
    }

    /** Whether a value is no number, or no date, in a column that is read as such. */
    static boolean isMisfit(Subject column, String text) {
        DataType usual = column.column().mostly();
        return usual != null && Double.isNaN(Outliers.position(usual, text));
    }

    /** The value with digits for the letters that look like them, and a point for a decimal comma, if it then fits. */
    private static Finding.@Nullable Repair meant(DataType usual, String text) {
        String digits = AS_ONE.matcher(AS_ZERO.matcher(text).replaceAll("0")).replaceAll("1");
        String meant =
                usual.isInteger() ? digits : DECIMAL_COMMA.matcher(digits).replaceAll(".");
        return Double.isNaN(Outliers.position(usual, meant)) ? null : new Finding.Repair(meant, 0.96);
    }

    private static Finding misfit(double error, String expected, Finding.@Nullable Repair repair) {
        return new Finding(
                Finding.Kind.MISFIT, error, "not a " + expected + ", unlike nearly all of its column", repair);
    }
}
