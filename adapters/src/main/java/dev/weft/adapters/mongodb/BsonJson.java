package dev.weft.adapters.mongodb;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import org.bson.BsonType;

/** Writes BSON as plain JSON, in which a value reads as it would in a column, with no {@code $oid} around it. */
final class BsonJson {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private BsonJson() {}

    /** The cursor's current element. */
    static String of(BsonCursor element) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            write(element, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(BsonCursor element, JsonGenerator json) throws IOException {
        if (element.type() == BsonType.DOCUMENT) {
            json.writeStartObject();
            for (BsonCursor field = element.enter(); field.next(); ) {
                json.writeFieldName(field.name());
                write(field, json);
            }
            json.writeEndObject();
        } else if (element.type() == BsonType.ARRAY) {
            json.writeStartArray();
            for (BsonCursor item = element.enter(); item.next(); ) {
                write(item, json);
            }
            json.writeEndArray();
        } else {
            Object value = element.scalar();
            json.writeObject(value instanceof Instant ? value.toString() : value);
        }
    }
}
