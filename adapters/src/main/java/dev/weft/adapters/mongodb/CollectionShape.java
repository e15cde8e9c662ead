package dev.weft.adapters.mongodb;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.documents.FieldPath;
import dev.weft.adapters.inference.SchemaChange;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import java.util.List;
import java.util.OptionalLong;

/**
 * What reading every document of a collection showed.
 *
 * @param hidden the excluded fields that fetching a column would bring along
 */
record CollectionShape(
        TableVersion version,
        List<DocumentField> fields,
        List<FieldPath> hidden,
        List<String> primaryKey,
        boolean comparesByCodePoint,
        long documents) {

    TableSchema schema(TableName table) {
        return new TableSchema(
                table,
                fields.stream().map(DocumentField::column).toList(),
                primaryKey,
                List.of(),
                "",
                OptionalLong.of(documents),
                List.of("The columns come from all " + documents + " documents."));
    }

    /** The field behind a column that was planned on, perhaps under an earlier shape. */
    DocumentField field(TableName table, Column column) {
        return fields.stream()
                .filter(field -> field.column().equals(column))
                .findFirst()
                .orElseThrow(() -> new SchemaChange(table));
    }
}
