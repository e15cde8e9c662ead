package dev.weft.adapters.files.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.files.format.ColumnSpelling;
import dev.weft.adapters.files.format.FileEdit;
import dev.weft.adapters.files.format.Splice;
import dev.weft.adapters.write.Cell;
import dev.weft.adapters.write.WriteReport;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the bytes of the values that edits replace, and the place for a field that a record lacks. */
final class JsonSplices {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final JsonLayout layout;
    private final boolean hidesFields;
    private final WriteReport report;
    private final List<Splice> splices = new ArrayList<>();

    JsonSplices(JsonLayout layout, boolean hidesFields, WriteReport report) {
        this.layout = layout;
        this.hidesFields = hidesFields;
        this.report = report;
    }

    /** Each character of these stands for one byte. */
    List<Splice> all() {
        return splices;
    }

    /** Takes a cursor that has just entered an object, which lies so many keys below its record. */
    void edit(JsonCursor field, int depth, List<FileEdit> edits) {
        Map<String, List<FileEdit>> open = edits.stream()
                .collect(Collectors.groupingBy(edit -> keys(edit).get(depth), LinkedHashMap::new, Collectors.toList()));
        long end = field.start() + 1;
        String comma = "";
        while (field.next()) {
            List<FileEdit> own = open.remove(field.name());
            if (own != null) {
                editValue(field, depth + 1, own);
            }
            end = field.end();
            comma = ", ";
        }
        for (Map.Entry<String, List<FileEdit>> missing : open.entrySet()) {
            add(end, end, comma + new TextNode(missing.getKey()) + ": " + build(depth + 1, missing.getValue(), null));
            comma = ", ";
        }
    }

    private void editValue(JsonCursor value, int depth, List<FileEdit> edits) {
        List<FileEdit> here = new ArrayList<>();
        List<FileEdit> below = new ArrayList<>();
        for (FileEdit edit : edits) {
            boolean isBelow = keys(edit).size() > depth;
            boolean losesOthers = isBelow
                    ? value.type() != JsonType.OBJECT && value.type() != JsonType.NULL
                    : value.type() == JsonType.OBJECT
                            && layout.place(edit.column()).split();
            if (losesOthers) {
                report.skip(edit.update(), "it would replace other values of the record");
            } else if (!isBelow
                    && hidesFields
                    && value.type().shape.isContainer()
                    && !(edit.to().value() instanceof List)) {
                report.skip(edit.update(), "it might replace excluded fields");
            } else {
                (isBelow && value.type() == JsonType.OBJECT ? below : here).add(edit);
            }
        }
        if (!below.isEmpty()) {
            edit(value.enter(), depth, below);
        } else if (!here.isEmpty()) {
            long start = value.start();
            String text = build(depth, here, value).toString();
            add(start, value.end(), text);
        }
    }

    /** The value at this depth that holds the edits. */
    private JsonNode build(int depth, List<FileEdit> edits, @Nullable JsonCursor old) {
        for (FileEdit edit : edits) {
            if (keys(edit).size() == depth) {
                edits.stream()
                        .filter(other -> !other.equals(edit))
                        .forEach(other -> report.skip(other.update(), "another correction fills its place"));
                return value(edit, old);
            }
        }
        ObjectNode object = NODES.objectNode();
        edits.stream()
                .collect(Collectors.groupingBy(edit -> keys(edit).get(depth), LinkedHashMap::new, Collectors.toList()))
                .forEach((key, own) -> object.set(key, build(depth + 1, own, null)));
        return object;
    }

    private JsonNode value(FileEdit edit, @Nullable JsonCursor old) {
        Cell cell = edit.to();
        String text = cell.text();
        boolean wasString = old != null && old.type() == JsonType.STRING;
        // In a column of strings a number is meant as text.
        boolean mayBeNumber = !edit.column().nativeType().equals("string")
                && (!cell.isText() || (old != null && old.type() == JsonType.NUMBER));
        if (text == null) {
            return NODES.nullNode();
        } else if (cell.column().type().equals(DataType.JSON)) {
            return NODES.rawValueNode(new RawValue(text));
        } else if (cell.value() instanceof List<?> elements) {
            ArrayNode array = NODES.arrayNode();
            elements.forEach(element -> array.add(plain(element)));
            return array;
        } else if (mayBeNumber && cell.number().isPresent()) {
            return NODES.rawValueNode(new RawValue(cell.number().get().toString()));
        } else if (cell.value() instanceof Boolean || cell.value() instanceof Instant) {
            return plain(cell.value());
        }
        String was = old != null && wasString ? old.text() : "";
        return cell.value() instanceof LocalDateTime moment && !was.contains(" ")
                ? new TextNode(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment))
                : new TextNode(ColumnSpelling.of(
                        cell, text, layout.place(edit.column()).notation(), was));
    }

    private static JsonNode plain(@Nullable Object value) {
        return value == null || value instanceof Number || value instanceof Boolean
                ? NODES.rawValueNode(new RawValue(String.valueOf(value)))
                : new TextNode(value.toString());
    }

    private List<String> keys(FileEdit edit) {
        return layout.place(edit.column()).path().keys();
    }

    private void add(long start, long end, String text) {
        splices.add(new Splice(start, end, new String(text.getBytes(UTF_8), ISO_8859_1)));
    }
}
