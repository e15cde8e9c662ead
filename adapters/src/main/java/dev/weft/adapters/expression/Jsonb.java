package dev.weft.adapters.expression;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Ascii;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Reads JSON with all its digits, and prints it as PostgreSQL's jsonb does. Of a repeated key the last counts. */
final class Jsonb {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    /** PostgreSQL's limit, which keeps a short exponent from becoming a huge text. */
    private static final int LARGEST_SCALE = 16_383;

    private static final Comparator<byte[]> SHORTEST_FIRST =
            Comparator.<byte[]>comparingInt(bytes -> bytes.length).thenComparing(Arrays::compareUnsigned);

    private Jsonb() {}

    static JsonNode read(String text) {
        try {
            JsonNode value = MAPPER.readTree(text);
            if (value.isMissingNode()) {
                throw new WeftException(ErrorCode.BAD_VALUE, "Empty text is not valid JSON.");
            }
            return value;
        } catch (JsonProcessingException | NumberFormatException e) {
            throw new WeftException(
                    ErrorCode.BAD_VALUE, "'" + Ascii.truncate(text, 80, "...") + "' is not valid JSON.", e);
        }
    }

    static String print(JsonNode value) {
        return append(new StringBuilder(), value, false).toString();
    }

    /** A text that is the same for just the values that are equal, as 1.0 and 1 are. */
    static String identity(JsonNode value) {
        return append(new StringBuilder(), value, true).toString();
    }

    /** An object's keys in the order in which jsonb keeps them. */
    static List<String> keys(JsonNode object) {
        return object.properties().stream()
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparing(key -> key.getBytes(StandardCharsets.UTF_8), SHORTEST_FIRST))
                .toList();
    }

    private static StringBuilder append(StringBuilder text, JsonNode value, boolean trimmed) {
        String separator = "";
        if (value.isObject()) {
            text.append('{');
            for (String key : keys(value)) {
                append(quote(text.append(separator), key).append(": "), value.get(key), trimmed);
                separator = ", ";
            }
            return text.append('}');
        } else if (value.isArray()) {
            text.append('[');
            for (JsonNode element : value) {
                append(text.append(separator), element, trimmed);
                separator = ", ";
            }
            return text.append(']');
        } else if (value.isNumber()) {
            BigDecimal number = value.decimalValue();
            if (Math.abs((long) number.scale()) > LARGEST_SCALE) {
                throw new WeftException(ErrorCode.BAD_VALUE, "The JSON number " + number + " has too many digits.");
            }
            return text.append((trimmed ? number.stripTrailingZeros() : number).toPlainString());
        }
        return value.isTextual() ? quote(text, value.textValue()) : text.append(value.asText());
    }

    private static StringBuilder quote(StringBuilder text, String value) {
        text.append('"');
        for (int i = 0; i < value.length(); i++) {
            char next = value.charAt(i);
            int escape = "\"\\\b\f\n\r\t".indexOf(next);
            if (escape >= 0) {
                text.append('\\').append("\"\\bfnrt".charAt(escape));
            } else if (next < ' ') {
                text.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                text.append(next);
            }
        }
        return text.append('"');
    }
}
