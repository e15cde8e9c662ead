package dev.weft.mediator.output;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;

/** A value as text, the same in every format, locale and Java version. */
public final class ValueText {
    private static final int SMALLEST_PLAIN_EXPONENT = -4;
    private static final int LARGEST_PLAIN_EXPONENT = 14;

    private ValueText() {}

    public static String of(Object value) {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof Double number) {
            return Double.isFinite(number) ? floating(NumberOutput.toString(number, true)) : number.toString();
        }
        if (value instanceof Float number) {
            return Float.isFinite(number) ? floating(NumberOutput.toString(number, true)) : number.toString();
        }
        if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        }
        if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        }
        return value instanceof List<?> list ? JsonOutput.array(list) : value.toString();
    }

    /** The shortest digits that read back as the same number, with an exponent only for the very large or small. */
    private static String floating(String shortest) {
        if (shortest.equals("-0.0")) {
            return "-0";
        }
        BigDecimal number = new BigDecimal(shortest).stripTrailingZeros();
        int exponent = number.precision() - number.scale() - 1;
        if (exponent >= SMALLEST_PLAIN_EXPONENT && exponent <= LARGEST_PLAIN_EXPONENT) {
            return number.toPlainString();
        }
        return number.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                + (exponent < 0 ? "e" : "e+")
                + exponent;
    }
}
