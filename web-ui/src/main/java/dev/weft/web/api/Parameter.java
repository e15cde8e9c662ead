package dev.weft.web.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Optional;

/**
 * One thing that an endpoint can be told.
 *
 * @param usual the value that holds if it is left out
 * @param choices the only values that it may have, if there are any
 */
record Parameter(
        String name,
        Kind kind,
        String description,
        boolean isRequired,
        Optional<JsonNode> usual,
        List<String> choices) {

    Parameter required() {
        return new Parameter(name, kind, description, true, usual, choices);
    }

    Parameter usually(int value) {
        return new Parameter(name, kind, description, isRequired, Optional.of(IntNode.valueOf(value)), choices);
    }

    Parameter usually(String value) {
        return new Parameter(name, kind, description, isRequired, Optional.of(TextNode.valueOf(value)), choices);
    }

    Parameter oneOf(List<String> values) {
        return new Parameter(name, kind, description, isRequired, usual, values);
    }
}
