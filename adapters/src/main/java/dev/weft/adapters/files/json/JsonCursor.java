package dev.weft.adapters.files.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.weft.adapters.documents.Cursor;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Walks an object, an array or the top of a file as the parser passes through it. It throws {@link UncheckedIOException}. */
final class JsonCursor implements Cursor<JsonType> {
    private final JsonParser parser;
    private JsonType type = JsonType.NULL;
    private String name = "";
    private @Nullable JsonCursor entered;
    private boolean ended;

    JsonCursor(JsonParser parser) {
        this.parser = parser;
    }

    @Override
    public boolean next() {
        if (ended) {
            return false;
        }
        try {
            leave();
            JsonToken token = parser.nextToken();
            if (token == JsonToken.FIELD_NAME) {
                name = parser.currentName();
                token = parser.nextToken();
            }
            ended = token == null || token.isStructEnd();
            type = token == null ? JsonType.NULL : typeOf(token);
            return !ended;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Passes over what is left of the current value. */
    private void leave() throws IOException {
        if (entered != null) {
            while (entered.next()) {
                // The cursor that was entered passes over each value in turn.
            }
            entered = null;
        } else if (type.shape.isContainer()) {
            parser.skipChildren();
        }
    }

    private static JsonType typeOf(JsonToken token) {
        return switch (token) {
            case START_OBJECT -> JsonType.OBJECT;
            case START_ARRAY -> JsonType.ARRAY;
            case VALUE_STRING -> JsonType.STRING;
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> JsonType.NUMBER;
            case VALUE_TRUE, VALUE_FALSE -> JsonType.BOOLEAN;
            default -> JsonType.NULL;
        };
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public JsonType type() {
        return type;
    }

    @Override
    public JsonCursor enter() {
        entered = new JsonCursor(parser);
        return entered;
    }

    @Override
    public @Nullable Object scalar() {
        try {
            return switch (type) {
                case STRING -> parser.getText();
                case BOOLEAN -> parser.getBooleanValue();
                case NUMBER -> number();
                default -> null;
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Python writes NaN for a missing value. */
    private @Nullable Object number() throws IOException {
        if (parser.isNaN()) {
            return Double.isNaN(parser.getDoubleValue()) ? null : parser.getDoubleValue();
        }
        if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return parser.getLongValue();
        }
        return parser.getDecimalValue();
    }

    /** A plain value as the file writes it, but for a string's quotes and escapes. */
    String text() {
        try {
            return parser.getText();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The number of bytes before the token that the parser is on. Only UTF-8 has one. */
    long start() {
        return parser.currentTokenLocation().getByteOffset();
    }

    /** Passes over the current value, and gives the number of bytes up to its end. */
    long end() {
        try {
            leave();
            parser.finishToken();
            return parser.currentLocation().getByteOffset();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long line() {
        return parser.currentTokenLocation().getLineNr();
    }
}
