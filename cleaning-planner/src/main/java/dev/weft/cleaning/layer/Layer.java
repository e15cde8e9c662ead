package dev.weft.cleaning.layer;

import dev.weft.cleaning.answer.RowChoice;
import java.util.List;

/** Something that replaces the values of some cells. */
public interface Layer {
    boolean changes(String column);

    /** At least the rows in which it changes one of these columns. */
    RowChoice rows(List<String> columns);

    /** Changes one of the columns that it {@link #changes}. */
    void apply(Cells cells, String column);
}
