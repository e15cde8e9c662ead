package dev.weft.index;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.weft.linkage.profile.SetSketch;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.lucene.document.Document;
import org.apache.lucene.util.BytesRef;

/** Stores records as JSON, by their components. */
final class Json {
    private static final ObjectMapper MAPPER = new ObjectMapper()
            .setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
            .registerModule(new SimpleModule()
                    .addSerializer(SetSketch.class, new JsonSerializer<>() {
                        @Override
                        public void serialize(SetSketch sketch, JsonGenerator out, SerializerProvider unused)
                                throws IOException {
                            out.writeBinary(sketch.toBytes());
                        }
                    })
                    .addDeserializer(SetSketch.class, new JsonDeserializer<>() {
                        @Override
                        public SetSketch deserialize(JsonParser in, DeserializationContext unused) throws IOException {
                            return SetSketch.fromBytes(in.getBinaryValue());
                        }
                    }));

    private Json() {}

    static byte[] write(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static <T> T read(Document document, Class<T> type) throws IOException {
        BytesRef bytes = document.getBinaryValue(Documents.JSON);
        return MAPPER.readValue(bytes.bytes, bytes.offset, bytes.length, type);
    }
}
