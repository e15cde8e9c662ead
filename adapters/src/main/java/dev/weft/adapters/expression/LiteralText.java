package dev.weft.adapters.expression;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a quoted literal as a value of some type, in the spellings that PostgreSQL accepts. */
public final class LiteralText {
    private static final Pattern NUMBER = Pattern.compile("[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]{1,3})?");
    private static final Pattern ELEMENT =
            Pattern.compile("\\G\\s*(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^,\"{}]+?))\\s*(?:,(?!$)|$)", Pattern.DOTALL);

    private LiteralText() {}

    static Object read(String text, DataType type) {
        String bare = text.strip();
        try {
            return switch (type.kind()) {
                case TEXT -> text;
                case BOOLEAN -> truth(bare);
                case SMALLINT -> (long) Short.parseShort(bare);
                case INTEGER -> (long) Integer.parseInt(bare);
                case BIGINT -> Long.parseLong(bare);
                case DECIMAL ->
                    ExactValues.as(number(bare).setScale(type.scale(), RoundingMode.HALF_UP), type)
                            .orElseThrow(IllegalArgumentException::new);
                case REAL -> (float) approximate(bare);
                case DOUBLE -> approximate(bare);
                case JSON -> json(text);
                case BYTES ->
                    text.startsWith("\\x")
                            ? HexFormat.of().parseHex(text.substring(2))
                            : text.getBytes(StandardCharsets.UTF_8);
                case DATE -> TimeText.timestamp(bare).toLocalDate();
                case TIME -> TimeText.time(bare);
                case TIMESTAMP -> TimeText.timestamp(bare).toLocalDateTime();
                case TIMESTAMPTZ -> TimeText.timestamp(bare).toInstant();
                case INTERVAL -> TimeText.interval(bare);
                case ARRAY -> array(bare, type.elementType());
            };
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            String hint = type.isTemporal() ? " Write dates as 2024-12-31." : "";
            throw new WeftException(ErrorCode.BAD_VALUE, "'" + text + "' is not a valid " + type + "." + hint, e);
        }
    }

    public static BigDecimal number(String text) {
        if (!NUMBER.matcher(text.strip()).matches()) {
            throw new WeftException(ErrorCode.BAD_VALUE, "'" + text + "' is not a valid number.");
        }
        return new BigDecimal(text.strip());
    }

    private static boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "t", "true", "y", "yes", "on", "1" -> true;
            case "f", "false", "n", "no", "off", "0" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    private static double approximate(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "infinity", "+inf", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> {
                double value = number(text).doubleValue();
                if (Double.isInfinite(value)) {
                    throw new IllegalArgumentException();
                }
                yield value;
            }
        };
    }

    private static String json(String text) {
        JsonNode unused = Jsonb.read(text);
        return text;
    }

    /** A uuid as it prints. */
    static String uuid(String text) {
        if (!text.matches("\\{?(\\p{XDigit}{4}-?){7}\\p{XDigit}{4}}?")) {
            throw new WeftException(ErrorCode.BAD_VALUE, "'" + text + "' is not a valid uuid.");
        }
        return text.replaceAll("[{}-]", "")
                .toLowerCase(Locale.ROOT)
                .replaceFirst("(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-");
    }

    private static List<@Nullable Object> array(String text, DataType element) {
        if (!text.startsWith("{") || !text.endsWith("}")) {
            throw new IllegalArgumentException();
        }
        String body = text.substring(1, text.length() - 1).strip();
        List<@Nullable Object> values = new ArrayList<>();
        Matcher matcher = ELEMENT.matcher(body);
        for (int end = 0; end < body.length(); end = matcher.end()) {
            if (!matcher.find()) {
                throw new IllegalArgumentException();
            }
            String quoted = matcher.group(1);
            if (quoted != null) {
                values.add(read(quoted.replaceAll("(?s)\\\\(.)", "$1"), element));
            } else {
                values.add(matcher.group(2).equalsIgnoreCase("null") ? null : read(matcher.group(2), element));
            }
        }
        return values;
    }
}
