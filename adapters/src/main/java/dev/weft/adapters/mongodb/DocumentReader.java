package dev.weft.adapters.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.SchemaChange;
import dev.weft.adapters.source.RowSink;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bson.BsonType;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** Turns documents into rows in one pass over their bytes, checking each value against what was inferred. */
final class DocumentReader {
    private static final long MICROS_PER_MILLI = 1000;

    private final TableName table;
    private final RowSink sink;
    private final Node top = new Node("");
    private long row;

    private record Output(int index, DocumentField field, InferredType type, Set<BsonType> expected) {}

    /** A key on the way to some outputs. */
    private static final class Node {
        final byte[] key;
        final Map<String, Node> children = new HashMap<>();
        final List<Output> outputs = new ArrayList<>();
        long lastRow = -1;

        // Documents mostly list their keys in one order, so what came next last time is tried first.
        @Nullable
        Node firstChild;

        @Nullable
        Node nextSibling;

        Node(String key) {
            this.key = key.getBytes(UTF_8);
        }
    }

    DocumentReader(TableName table, List<DocumentField> outputs, RowSink sink) {
        this.table = table;
        this.sink = sink;
        for (int i = 0; i < outputs.size(); i++) {
            DocumentField field = outputs.get(i);
            Node node = top;
            for (String key : field.path().keys()) {
                node = node.children.computeIfAbsent(key, Node::new);
            }
            Set<BsonType> expected = EnumSet.noneOf(BsonType.class);
            expected.addAll(field.types());
            node.outputs.add(new Output(i, field, InferredType.of(field.column()), expected));
        }
    }

    void read(RawBsonDocument document) {
        try {
            readFields(top, BsonCursor.of(document));
        } catch (InferredType.Outgrown e) {
            throw new SchemaChange(table);
        }
        sink.endRow();
        row++;
    }

    private void readFields(Node parent, BsonCursor element) throws InferredType.Outgrown {
        Node previous = null;
        while (element.next()) {
            Node node = previous == null ? parent.firstChild : previous.nextSibling;
            if (node == null || !element.isNamed(node.key)) {
                node = parent.children.get(element.name());
                if (previous == null) {
                    parent.firstChild = node;
                } else {
                    previous.nextSibling = node;
                }
            }
            // BSON lets a key repeat. The server reads the first.
            if (node == null || node.lastRow == row) {
                continue;
            }
            node.lastRow = row;
            previous = node;
            for (Output output : node.outputs) {
                put(output, element);
            }
            if (element.type() == BsonType.DOCUMENT && !node.children.isEmpty()) {
                readFields(node, element.enter());
            }
        }
    }

    private void put(Output output, BsonCursor value) throws InferredType.Outgrown {
        BsonType stored = value.type();
        if (stored == BsonType.NULL
                || (stored == BsonType.DOCUMENT && output.field().split())) {
            return;
        }
        if (!output.expected().contains(stored)) {
            throw new InferredType.Outgrown();
        }
        int index = output.index();
        DataType.Kind kind = output.type().type().kind();
        if (kind == DataType.Kind.BIGINT && (stored == BsonType.INT32 || stored == BsonType.INT64)) {
            sink.putLong(index, value.longValue());
        } else if (kind == DataType.Kind.DOUBLE && stored == BsonType.DOUBLE) {
            sink.putDouble(index, value.doubleValue());
        } else if (kind == DataType.Kind.TIMESTAMPTZ && stored == BsonType.DATE_TIME) {
            sink.putLong(index, micros(output, value.longValue()));
        } else if (kind == DataType.Kind.TEXT
                && stored == BsonType.STRING
                && output.type().mostly() == null
                && Utf8.isWellFormed(value.bytes(), value.textOffset(), value.textLength())) {
            sink.putBytes(index, value.bytes(), value.textOffset(), value.textLength());
        } else if (kind == DataType.Kind.JSON) {
            sink.put(index, BsonJson.of(value));
        } else {
            sink.put(index, output.type().read(stored == BsonType.ARRAY ? elements(output, value) : value.scalar()));
        }
    }

    private static List<@Nullable Object> elements(Output output, BsonCursor array) throws InferredType.Outgrown {
        List<@Nullable Object> elements = new ArrayList<>();
        for (BsonCursor element = array.enter(); element.next(); ) {
            if (element.type() != BsonType.NULL
                    && !output.field().elementTypes().contains(element.type())) {
                throw new InferredType.Outgrown();
            }
            elements.add(element.scalar());
        }
        return elements;
    }

    private long micros(Output output, long millis) {
        try {
            return Math.multiplyExact(millis, MICROS_PER_MILLI);
        } catch (ArithmeticException e) {
            throw new WeftException(
                    ErrorCode.BAD_VALUE,
                    table + "." + output.field().column().name() + " holds a date too far from ours to be a timestamp"
                            + " (" + millis + " ms from 1970). Leave the column out, or filter that document out.",
                    e);
        }
    }
}
