package dev.weft.adapters.mongodb;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.documents.FieldPath;
import dev.weft.adapters.source.Column;
import java.util.Set;
import org.bson.BsonType;

/**
 * A column, and what the documents were seen to hold for it.
 *
 * @param types those of its values, but for null
 * @param elementTypes those of the elements of its arrays, but for null
 * @param split whether its objects are not part of it, because their fields are columns of their own
 * @param belowArray whether some document has an array on the way to it, into which a query would reach
 */
record DocumentField(
        Column column,
        FieldPath path,
        Set<BsonType> types,
        Set<BsonType> elementTypes,
        boolean split,
        boolean belowArray) {

    boolean isJson() {
        return column.type().kind() == DataType.Kind.JSON;
    }
}
