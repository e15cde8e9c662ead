package dev.weft.cleaning.detect;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import java.util.List;

/** The fields in which the score of a doubted cell travels and is stored. */
public final class ScoreFields {
    public static final String KEY = "key";
    public static final String OCCURRENCE = "occurrence";
    public static final String COLUMN = "column";
    public static final String VALUE = "value";
    public static final String ERROR = "p_error";
    public static final String KIND = "kind";
    public static final String WHY = "why";
    public static final String SUGGESTION = "suggestion";
    public static final String CONFIDENCE = "confidence";

    /** All but the {@link #KIND}, which only learning needs. */
    public static final List<Field> STORED = List.of(
            new Field(KEY, DataType.TEXT),
            new Field(OCCURRENCE, DataType.BIGINT),
            new Field(COLUMN, DataType.TEXT),
            new Field(VALUE, DataType.TEXT),
            new Field(ERROR, DataType.DOUBLE),
            new Field(WHY, DataType.TEXT),
            new Field(SUGGESTION, DataType.TEXT),
            new Field(CONFIDENCE, DataType.DOUBLE));

    /** A lesser doubt is not worth a row. */
    public static final double LEAST_STORED = 0.05;

    private ScoreFields() {}
}
