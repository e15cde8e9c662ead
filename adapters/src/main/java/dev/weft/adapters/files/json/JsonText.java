package dev.weft.adapters.files.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.weft.adapters.documents.FieldPath;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes a value again as JSON, with all its digits and without the fields that are hidden. */
final class JsonText {
    private static final JsonFactory JSON = new JsonFactory();
    private static final int MOST_REMEMBERED = 10_000;

    private final @Nullable LoadingCache<FieldPath, Boolean> shown;

    /** @param shown null if nothing is hidden */
    JsonText(@Nullable Predicate<FieldPath> shown) {
        this.shown = shown == null
                ? null
                : CacheBuilder.newBuilder().maximumSize(MOST_REMEMBERED).build(CacheLoader.from(shown::test));
    }

    /** The cursor's current value, which lies at this path. */
    String of(JsonCursor value, FieldPath path) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            write(value, path, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private void write(JsonCursor value, FieldPath path, JsonGenerator json) throws IOException {
        if (value.type() == JsonType.OBJECT) {
            json.writeStartObject();
            for (JsonCursor field = value.enter(); field.next(); ) {
                FieldPath below = shown == null ? path : path.child(field.name());
                if (shown == null || shown.getUnchecked(below)) {
                    json.writeFieldName(field.name());
                    write(field, below, json);
                }
            }
            json.writeEndObject();
        } else if (value.type() == JsonType.ARRAY) {
            json.writeStartArray();
            for (JsonCursor element = value.enter(); element.next(); ) {
                write(element, path, json);
            }
            json.writeEndArray();
        } else if (value.scalar() instanceof BigDecimal) {
            json.writeNumber(value.text());
        } else {
            json.writeObject(value.scalar());
        }
    }
}
