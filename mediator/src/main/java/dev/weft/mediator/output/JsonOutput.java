package dev.weft.mediator.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Highlight;
import dev.weft.adapters.data.Rows;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as JSON. No generator is ever closed, since closing would end a broken array as if it were complete. */
public final class JsonOutput {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    private JsonOutput() {}

    /** One array of objects, each on a line of its own. */
    public static void writeObjects(Rows rows, OutputStream out) throws IOException {
        List<Field> fields = rows.fields();
        List<String> names = UniqueNames.of(fields, Comparator.naturalOrder());
        JsonGenerator json = JSON.createGenerator(out).setPrettyPrinter(new MinimalPrettyPrinter(",\n"));
        json.writeRaw('[');
        while (rows.next()) {
            json.writeStartObject();
            for (int column = 0; column < names.size(); column++) {
                json.writeFieldName(names.get(column));
                value(json, rows.get(column), fields.get(column).type());
            }
            highlights(json, rows, names);
            json.writeEndObject();
        }
        json.writeRaw("]\n");
        json.flush();
    }

    /** Offsets count code points, since JSON has no other notion of a character. */
    private static void highlights(JsonGenerator json, Rows rows, List<String> names) throws IOException {
        if (rows.highlights().isEmpty()) {
            return;
        }
        json.writeArrayFieldStart("highlights");
        for (Highlight highlight : rows.highlights()) {
            String cell = String.valueOf(rows.get(names.indexOf(highlight.field())));
            json.writeStartObject();
            json.writeStringField("field", highlight.field());
            json.writeNumberField("start", cell.codePointCount(0, highlight.start()));
            json.writeNumberField("end", cell.codePointCount(0, highlight.end()));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** One object of columns, rows as arrays, and notes. */
    public static void writeDocument(Rows rows, List<String> notes, OutputStream out) throws IOException {
        List<Field> fields = rows.fields();
        JsonGenerator json = JSON.createGenerator(out);
        json.writeStartObject();
        json.writeArrayFieldStart("columns");
        for (Field field : fields) {
            json.writeStartObject();
            json.writeStringField("name", field.name());
            json.writeStringField("type", field.type().toString());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("rows");
        while (rows.next()) {
            json.writeStartArray();
            for (int column = 0; column < fields.size(); column++) {
                value(json, rows.get(column), fields.get(column).type());
            }
            json.writeEndArray();
        }
        json.writeEndArray();
        json.writeFieldName("notes");
        value(json, notes, DataType.TEXT);
        json.writeEndObject();
        json.flush();
    }

    static String array(List<?> elements) {
        StringWriter text = new StringWriter();
        try {
            JsonGenerator json = JSON.createGenerator(text);
            value(json, elements, DataType.TEXT);
            json.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void value(JsonGenerator json, @Nullable Object value, DataType type) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Long number) {
            json.writeNumber(number);
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            json.writeNumber(ValueText.of(number));
        } else if (value instanceof List<?> elements) {
            json.writeStartArray();
            for (Object element : elements) {
                value(json, element, type.kind() == DataType.Kind.ARRAY ? type.elementType() : type);
            }
            json.writeEndArray();
        } else if (type.kind() == DataType.Kind.JSON) {
            json.writeRawValue(value.toString());
        } else {
            json.writeString(ValueText.of(value));
        }
    }
}
