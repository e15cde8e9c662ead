package dev.weft.adapters.expression;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A format of {@code to_char} and {@code to_number}, with a point for {@code D} and a comma for {@code G}.
 *
 * @param pieces each is a code, or a double quote and plain text
 * @param padded false after {@code FM}
 */
record NumberFormat(List<String> pieces, boolean padded, int wholeDigits, int fractionDigits) {
    private static final Pattern PIECE = Pattern.compile(
            "\"([^\"]*)\"?|(FM|MI|PR|[90.,DGLS](?<!S(?=[GP])))|(EEEE|RN|TH|PL|SG|SP|[VBC])|(.)",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern NUMBER = Pattern.compile("([^\\d.]*)([\\d,]*)(?:\\.(\\d*))?([^\\d.]*)");

    static NumberFormat of(String format) {
        List<String> pieces = new ArrayList<>();
        for (MatchResult piece : PIECE.matcher(format).results().toList()) {
            if (piece.group(3) != null) {
                throw new WeftException(
                        ErrorCode.NOT_SUPPORTED,
                        "The format code " + piece.group(3) + " is not supported. Put plain text in double quotes.");
            }
            pieces.add(
                    piece.group(2) != null
                            ? piece.group(2)
                                    .toUpperCase(Locale.ROOT)
                                    .replace('D', '.')
                                    .replace('G', ',')
                            : '"' + Objects.requireNonNullElse(piece.group(1), piece.group()));
        }
        boolean padded = !pieces.removeIf("FM"::equals);
        int point = pieces.contains(".") ? pieces.indexOf(".") : pieces.size();
        int whole = digits(pieces.subList(0, point));
        if (digits(pieces) == 0
                || Collections.frequency(pieces, ".") > 1
                || pieces.stream().filter(NumberFormat::isSign).count() > 1) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    "The format '" + format + "' needs a digit, and can have one point and one sign.");
        }
        return new NumberFormat(pieces, padded, whole, digits(pieces) - whole);
    }

    private static int digits(List<String> pieces) {
        return Collections.frequency(pieces, "9") + Collections.frequency(pieces, "0");
    }

    private static boolean isSign(String piece) {
        return piece.equals("S") || piece.equals("MI") || piece.equals("PR");
    }

    /** A binary number rounds by its exact value, and half to even. */
    String print(String value, boolean binary) {
        BigDecimal given = LiteralText.number(value);
        BigDecimal number = binary
                ? new BigDecimal(given.doubleValue()).setScale(fractionDigits, RoundingMode.HALF_EVEN)
                : given.setScale(fractionDigits, RoundingMode.HALF_UP);
        boolean negative = number.signum() < 0;
        String digits = digitsOf(number.abs());
        String pad = padded ? " " : "";
        boolean signFirst = pieces.contains("S") && digits(pieces.subList(0, pieces.indexOf("S"))) == 0;
        String sign =
                pieces.contains("S") ? (negative ? "-" : "+") : !negative ? pad : pieces.contains("PR") ? "<" : "-";
        String leading = pieces.contains("MI") || (pieces.contains("S") && !signFirst) ? "" : sign;
        StringBuilder text = new StringBuilder();
        boolean started = false;
        int place = 0;
        for (String piece : pieces) {
            boolean digit = piece.equals("9") || piece.equals("0");
            if (!started && (piece.equals(".") || (digit && digits.charAt(place) != ' '))) {
                text.append(leading);
                started = true;
            }
            text.append(
                    switch (piece) {
                        case "9", "0" -> digits.substring(place, ++place).replace(" ", pad);
                        case "." -> ".";
                        case "," -> started ? "," : pad;
                        case "L" -> " ";
                        case "S" -> signFirst ? "" : sign;
                        case "MI" -> sign;
                        case "PR" -> negative ? ">" : pad;
                        default -> piece.substring(1);
                    });
        }
        return text.toString();
    }

    /** One character for each digit of the format, with a space for a zero that is not shown. */
    private String digitsOf(BigDecimal magnitude) {
        int width = wholeDigits + fractionDigits;
        String all = magnitude.unscaledValue().toString();
        if (all.length() > width) {
            return "#".repeat(width);
        }
        List<String> codes = pieces.stream()
                .filter(piece -> piece.equals("9") || piece.equals("0"))
                .toList();
        char[] digits = ("0".repeat(width - all.length()) + all).toCharArray();
        int end = width;
        while (!padded
                && end > wholeDigits
                && digits[end - 1] == '0'
                && codes.get(end - 1).equals("9")) {
            digits[--end] = ' ';
        }
        int blankable = end > wholeDigits ? wholeDigits : wholeDigits - 1;
        for (int i = 0; i < blankable && digits[i] == '0' && codes.get(i).equals("9"); i++) {
            digits[i] = ' ';
        }
        return new String(digits);
    }

    /** Text that does not fit the format fails, where PostgreSQL would read a part of it. */
    BigDecimal read(String text) {
        Matcher parts = NUMBER.matcher(text);
        if (parts.matches()) {
            String whole = pieces.contains(",") ? parts.group(2).replace(",", "") : parts.group(2);
            String fraction = Objects.toString(parts.group(3), "");
            String prefix = parts.group(1).replaceAll("[\\s+<-]", "");
            if ((whole + fraction).matches("\\d+")
                    && whole.length() <= wholeDigits
                    && fraction.length() <= fractionDigits
                    && (prefix.isEmpty()
                            || pieces.contains("L")
                            || pieces.get(0).startsWith("\""))) {
                BigDecimal number = new BigDecimal(whole + "." + fraction);
                return (parts.group(1) + parts.group(4)).matches("(?s).*[<-].*") ? number.negate() : number;
            }
        }
        throw new WeftException(ErrorCode.BAD_VALUE, "'" + text + "' does not fit the format of to_number.");
    }
}
