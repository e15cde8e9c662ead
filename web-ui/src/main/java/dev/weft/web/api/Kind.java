package dev.weft.web.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Optional;

/** The types of parameters: which JSON values each takes, and how a URL or a form spells them. */
enum Kind {
    TEXT("text", "{\"type\": \"string\"}"),
    /** The value of a cell, for which neither null nor "" means that it is left out. */
    CELL("text or null", "{\"type\": [\"string\", \"null\"]}"),
    FLAG("true or false", "{\"type\": \"boolean\"}"),
    WHOLE("a whole number from 0", "{\"type\": \"integer\", \"format\": \"int32\", \"minimum\": 0}"),
    COUNT("a whole number from 1", "{\"type\": \"integer\", \"format\": \"int32\", \"minimum\": 1}"),
    NUMBER("a number", "{\"type\": \"number\"}"),
    TIME("seconds, or text such as 500ms or 5m", "{\"type\": [\"string\", \"number\"]}"),
    TEXTS("a list of texts", "{\"type\": \"array\", \"items\": {\"type\": \"string\"}}"),
    VALUES(
            "a list of plain values",
            "{\"type\": \"array\", \"items\": {\"type\": [\"string\", \"number\", \"boolean\", \"null\"]}}"),
    ROWS("a list of objects of plain values", "{\"type\": \"array\", \"items\": {\"type\": \"object\"}}");

    private final String expected;
    private final String schema;

    Kind(String expected, String schema) {
        this.expected = expected;
        this.schema = schema;
    }

    /** An optional parameter of this kind. */
    Parameter of(String name, String description) {
        return new Parameter(name, this, description, false, Optional.empty(), List.of());
    }

    /** What a value must be, in words. */
    String expected() {
        return expected;
    }

    JsonNode schema() {
        return Json.read(schema).orElseThrow();
    }

    boolean accepts(JsonNode value) {
        return switch (this) {
            case TEXT -> value.isTextual();
            case CELL -> value.isTextual() || value.isNull();
            case FLAG -> value.isBoolean();
            case WHOLE -> value.isInt() && value.intValue() >= 0;
            case COUNT -> value.isInt() && value.intValue() >= 1;
            case NUMBER -> value.isNumber() && Double.isFinite(value.doubleValue());
            case TIME -> value.isTextual() || value.isNumber();
            case TEXTS -> value.isArray() && value.valueStream().allMatch(JsonNode::isTextual);
            case VALUES -> value.isArray() && value.valueStream().allMatch(JsonNode::isValueNode);
            case ROWS ->
                value.isArray()
                        && value.valueStream()
                                .allMatch(row ->
                                        row.isObject() && row.valueStream().allMatch(JsonNode::isValueNode));
        };
    }

    /** The value that one or more fields of a URL or form stand for. Only a list may have several. */
    JsonNode read(List<String> fields) {
        if (this == TEXTS) {
            return Json.MAPPER.valueToTree(fields);
        }
        TextNode text = TextNode.valueOf(fields.get(0));
        return accepts(text) ? text : Json.read(text.textValue()).orElse(text);
    }
}
