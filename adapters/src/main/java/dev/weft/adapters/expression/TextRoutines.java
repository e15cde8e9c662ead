package dev.weft.adapters.expression;

import static dev.weft.adapters.expression.Jsonb.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.error.WeftException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The functions that an engine cannot say exactly in its own SQL, written in Java for it to call. They take and give
 * text, and are not called with NULL. A list is given as a JSON array of strings.
 */
public final class TextRoutines {
    /** One function. It fails with a {@link WeftException}. */
    public interface Routine {
        @Nullable
        String apply(List<String> arguments);
    }

    private TextRoutines() {}

    /** Each routine by its name. */
    public static Map<String, Routine> all() {
        Map<String, Routine> all = new HashMap<>();
        all.put("to_char", x -> NumberFormat.of(x.get(1)).print(x.get(0), Boolean.parseBoolean(x.get(2))));
        all.put("to_number", x -> NumberFormat.of(x.get(1)).read(x.get(0)).toPlainString());
        all.put("zone_name", x -> TimeText.region(x.get(0)).getId());
        all.put("uuid", x -> LiteralText.uuid(x.get(0)));
        all.put("read_time", x -> readTime(x.get(0), x.get(1)));
        all.put(
                "print_interval",
                x -> IntervalText.print(new Interval(
                        Integer.parseInt(x.get(0)), Integer.parseInt(x.get(1)), Long.parseLong(x.get(2)))));
        all.put("edit_distance", x -> String.valueOf(TextMeasures.editDistance(x.get(0), x.get(1))));
        all.put("jaro_winkler", x -> String.valueOf(TextMeasures.jaroWinkler(x.get(0), x.get(1))));
        all.put("soundex", x -> TextMeasures.soundex(x.get(0)));
        all.put("metaphone", x -> TextMeasures.metaphone(x.get(0)));
        all.put("cologne", x -> TextMeasures.cologne(x.get(0)));
        all.put("jsonb", x -> printed(read(x.get(0))));
        all.put("json_identity", x -> Jsonb.identity(read(x.get(0))));
        all.put("json_member", x -> printed(read(x.get(0)).get(x.get(1))));
        all.put("json_element", x -> printed(JsonValues.element(read(x.get(0)), Integer.parseInt(x.get(1)))));
        all.put("json_path", x -> printed(JsonValues.follow(read(x.get(0)), read(x.get(1)))));
        all.put("json_text", x -> JsonValues.text(read(x.get(0))));
        all.put("json_has_key", x -> String.valueOf(JsonValues.hasKey(read(x.get(0)), x.get(1))));
        all.put("json_contains", x -> String.valueOf(JsonValues.contains(read(x.get(0)), read(x.get(1)))));
        all.put("json_concat", x -> printed(JsonValues.joined(read(x.get(0)), read(x.get(1)))));
        all.put("json_without", x -> printed(JsonValues.without(read(x.get(0)), x.get(1))));
        all.put("json_strip_nulls", x -> printed(JsonValues.withoutNulls(read(x.get(0)))));
        all.put("json_of_pairs", x -> printed(JsonValues.ofPairs(read(x.get(0)))));
        all.put("json_of_printed", x -> printed(JsonValues.ofPrinted(read(x.get(0)), Kind.valueOf(x.get(1)))));
        all.put(
                "json_elements",
                x -> JsonValues.list(
                        JsonValues.elements(read(x.get(0))).stream().map(Jsonb::print)));
        all.put("json_keys", x -> JsonValues.list(JsonValues.keys(read(x.get(0))).stream()));
        all.put("json_values", x -> {
            JsonNode object = read(x.get(0));
            return JsonValues.list(JsonValues.keys(object).stream().map(key -> Jsonb.print(object.get(key))));
        });
        return all;
    }

    private static @Nullable String printed(@Nullable JsonNode value) {
        return value == null ? null : Jsonb.print(value);
    }

    /** The text in a spelling that every database reads, or null if it is no value of that kind. */
    private static @Nullable String readTime(String text, String kind) {
        try {
            Object value = LiteralText.read(text, DataType.of(Kind.valueOf(kind)));
            if (value instanceof Interval span) {
                return IntervalText.plain(span);
            }
            return value instanceof LocalDateTime time
                    ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
                    : value.toString();
        } catch (WeftException unreadable) {
            return null;
        }
    }
}
