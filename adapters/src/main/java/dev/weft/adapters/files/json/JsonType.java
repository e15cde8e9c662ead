package dev.weft.adapters.files.json;

import dev.weft.adapters.documents.Shape;

/** The types of JSON's values. */
enum JsonType {
    NULL(Shape.NULL),
    OBJECT(Shape.OBJECT),
    ARRAY(Shape.ARRAY),
    NUMBER(Shape.NUMBER),
    BOOLEAN(Shape.TYPED),
    STRING(Shape.TEXT);

    final Shape shape;

    JsonType(Shape shape) {
        this.shape = shape;
    }
}
