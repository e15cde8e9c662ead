package dev.weft.adapters.files.json;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.inference.SchemaChange;
import dev.weft.adapters.source.RowSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns records into rows. */
final class RecordReader {
    private final TableName table;
    private final JsonText json;
    private final RowSink sink;
    private final Node top = new Node();

    /** A key on the way to some columns. One column may be wanted several times. */
    private static final class Node {
        final Map<String, Node> children = new HashMap<>();
        final List<Integer> outputs = new ArrayList<>();
        JsonLayout.@Nullable Placed column;
    }

    RecordReader(TableName table, List<JsonLayout.Placed> wanted, JsonText json, RowSink sink) {
        this.table = table;
        this.json = json;
        this.sink = sink;
        for (int i = 0; i < wanted.size(); i++) {
            Node node = top;
            for (String key : wanted.get(i).path().keys()) {
                node = node.children.computeIfAbsent(key, unseen -> new Node());
            }
            node.column = wanted.get(i);
            node.outputs.add(i);
        }
    }

    void read(JsonCursor fields) {
        try {
            read(top, fields);
        } catch (InferredType.Outgrown e) {
            throw new SchemaChange(table);
        }
        sink.endRow();
    }

    private void read(Node parent, JsonCursor field) throws InferredType.Outgrown {
        while (field.next()) {
            Node node = parent.children.get(field.name());
            if (node == null || field.type() == JsonType.NULL) {
                continue;
            }
            JsonLayout.Placed column = node.column;
            if (field.type() == JsonType.OBJECT && (column == null || column.split())) {
                read(node, field.enter());
            } else if (column != null) {
                Object value = value(field, column);
                node.outputs.forEach(output -> sink.put(output, value));
            }
        }
    }

    private @Nullable Object value(JsonCursor value, JsonLayout.Placed column) throws InferredType.Outgrown {
        InferredType type = InferredType.of(column.column());
        DataType.Kind kind = type.type().kind();
        if (kind == DataType.Kind.ARRAY && value.type() == JsonType.ARRAY) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (JsonCursor element = value.enter(); element.next(); ) {
                elements.add(element.scalar());
            }
            return type.read(elements);
        }
        if (kind == DataType.Kind.JSON || value.type().shape.isContainer()) {
            if (kind != DataType.Kind.JSON && kind != DataType.Kind.TEXT) {
                throw new InferredType.Outgrown();
            }
            return json.of(value, column.path());
        }
        Notation notation = column.notation();
        if (notation != null) {
            return type.read(value.text(), notation);
        }
        return type.equals(InferredType.TEXT) ? value.text() : type.read(value.scalar());
    }
}
