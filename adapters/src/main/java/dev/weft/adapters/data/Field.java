package dev.weft.adapters.data;

import java.util.List;
import java.util.stream.Stream;

/** A column of a result. Names in one result may repeat. */
public record Field(String name, DataType type) {
    /** Columns of text. */
    public static List<Field> texts(String... names) {
        return Stream.of(names).map(name -> new Field(name, DataType.TEXT)).toList();
    }
}
