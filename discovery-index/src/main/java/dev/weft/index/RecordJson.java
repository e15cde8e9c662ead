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
import java.util.Arrays;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.util.BytesRef;

/** Stores records as JSON, by their components. Sketches are most of a profile, so they lie beside it as bytes. */
final class RecordJson {
    private static final String SKETCH = "sketch";

    private static final ObjectMapper MAPPER = new ObjectMapper()
            .setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
            .registerModule(new SimpleModule()
                    .addSerializer(SetSketch.class, new JsonSerializer<>() {
                        @Override
                        public void serialize(SetSketch sketch, JsonGenerator out, SerializerProvider context)
                                throws IOException {
                            Document document = (Document) context.getAttribute(Document.class);
                            out.writeNumber(document.getFields().size());
                            document.add(new StoredField(SKETCH, sketch.toBytes()));
                        }
                    })
                    .addDeserializer(SetSketch.class, new JsonDeserializer<>() {
                        @Override
                        public SetSketch deserialize(JsonParser in, DeserializationContext context) throws IOException {
                            Document document = (Document) context.getAttribute(Document.class);
                            BytesRef bytes =
                                    document.getFields().get(in.getIntValue()).binaryValue();
                            return SetSketch.fromBytes(
                                    Arrays.copyOfRange(bytes.bytes, bytes.offset, bytes.offset + bytes.length));
                        }
                    }));

    private RecordJson() {}

    /** Adds a record to an empty document. A sketch stands in the JSON as the place of its field. */
    static void store(Object value, Document document) {
        try {
            byte[] json =
                    MAPPER.writer().withAttribute(Document.class, document).writeValueAsBytes(value);
            document.add(new StoredField(Documents.JSON, json));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static <T> T read(Document document, Class<T> type) throws IOException {
        BytesRef bytes = document.getBinaryValue(Documents.JSON);
        return MAPPER.readerFor(type)
                .withAttribute(Document.class, document)
                .readValue(bytes.bytes, bytes.offset, bytes.length);
    }
}
