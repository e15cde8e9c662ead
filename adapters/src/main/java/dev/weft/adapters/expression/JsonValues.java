package dev.weft.adapters.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Streams;
import com.google.common.primitives.Ints;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What PostgreSQL's operators and functions make of jsonb values. Null stands for SQL's NULL. */
final class JsonValues {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private JsonValues() {}

    /** Counted from the end if negative. To jsonb a lone scalar is an array of itself. */
    static @Nullable JsonNode element(JsonNode json, int place) {
        JsonNode array = json.isValueNode() ? asArray(json) : json;
        return array.get(place < 0 ? array.size() + place : place);
    }

    /** Each step of a path is a key or a place, as the value there needs. */
    static @Nullable JsonNode follow(JsonNode json, JsonNode path) {
        JsonNode reached = json;
        for (JsonNode step : path) {
            if (reached == null || step.isNull()) {
                return null;
            }
            Integer place = Ints.tryParse(step.asText());
            reached = reached.isArray() && place != null ? element(reached, place) : reached.get(step.asText());
        }
        return reached;
    }

    static @Nullable String text(JsonNode json) {
        return json.isNull() ? null : json.isTextual() ? json.textValue() : Jsonb.print(json);
    }

    static boolean hasKey(JsonNode json, String key) {
        return json.isObject()
                ? json.has(key)
                : Streams.stream(asArray(json)).anyMatch(each -> key.equals(each.textValue()));
    }

    static boolean contains(JsonNode json, JsonNode wanted) {
        return holds(json, json.isArray() && wanted.isValueNode() ? asArray(wanted) : wanted);
    }

    private static boolean holds(JsonNode json, JsonNode wanted) {
        if (json.getNodeType() != wanted.getNodeType()) {
            return false;
        } else if (wanted.isObject()) {
            return wanted.properties().stream()
                    .allMatch(member -> holds(json.path(member.getKey()), member.getValue()));
        } else if (wanted.isArray()) {
            return Streams.stream(wanted).allMatch(each -> Streams.stream(json).anyMatch(had -> holds(had, each)));
        }
        return wanted.isNumber() ? json.decimalValue().compareTo(wanted.decimalValue()) == 0 : json.equals(wanted);
    }

    static JsonNode joined(JsonNode left, JsonNode right) {
        return left instanceof ObjectNode object && right instanceof ObjectNode more
                ? object.setAll(more)
                : asArray(left).addAll(asArray(right));
    }

    static JsonNode without(JsonNode json, String key) {
        if (json instanceof ObjectNode object) {
            return object.without(key);
        }
        return NODES.arrayNode()
                .addAll(elements(json).stream()
                        .filter(each -> !key.equals(each.textValue()))
                        .toList());
    }

    static JsonNode withoutNulls(JsonNode json) {
        json.forEach(JsonValues::withoutNulls);
        if (json instanceof ObjectNode object) {
            object.properties().removeIf(member -> member.getValue().isNull());
        }
        return json;
    }

    static List<JsonNode> elements(JsonNode json) {
        if (!json.isArray()) {
            throw wrongKind("array", json);
        }
        return Streams.stream(json).toList();
    }

    static List<String> keys(JsonNode json) {
        if (!json.isObject()) {
            throw wrongKind("object", json);
        }
        return Jsonb.keys(json);
    }

    /** The object made from an array of arrays that each hold a key and a value. */
    static JsonNode ofPairs(JsonNode pairs) {
        ObjectNode object = NODES.objectNode();
        for (JsonNode pair : pairs) {
            if (pair.get(0).isNull()) {
                throw new WeftException(ErrorCode.BAD_VALUE, "The key of a JSON object cannot be NULL.");
            }
            object.set(pair.get(0).asText(), pair.get(1));
        }
        return object;
    }

    /** SQL values of one kind as JSON, given the strings that they print as, perhaps in arrays. */
    static JsonNode ofPrinted(JsonNode printed, Kind kind) {
        if (printed.isArray()) {
            return NODES.arrayNode()
                    .addAll(Streams.stream(printed)
                            .map(each -> ofPrinted(each, kind))
                            .toList());
        }
        String text = printed.asText();
        return printed.isNull()
                ? printed
                : switch (kind) {
                    case BOOLEAN, SMALLINT, INTEGER, BIGINT, DECIMAL, JSON -> Jsonb.read(text);
                    case REAL, DOUBLE -> Double.isFinite(Double.parseDouble(text)) ? Jsonb.read(text) : printed;
                    case TIMESTAMP -> TextNode.valueOf(text.replace(' ', 'T'));
                    case TIMESTAMPTZ -> TextNode.valueOf(text.replace(' ', 'T') + ":00");
                    default -> printed;
                };
    }

    /** A JSON array of these strings. */
    static String list(Stream<String> strings) {
        return Jsonb.print(
                NODES.arrayNode().addAll(strings.map(TextNode::valueOf).toList()));
    }

    private static ArrayNode asArray(JsonNode json) {
        return json instanceof ArrayNode array ? array : NODES.arrayNode().add(json);
    }

    private static WeftException wrongKind(String wanted, JsonNode json) {
        return new WeftException(
                ErrorCode.BAD_VALUE,
                "A JSON " + wanted + " is needed here, not a value of type "
                        + json.getNodeType().name().toLowerCase(Locale.ROOT) + ". jsonb_typeof tells them apart.");
    }
}
