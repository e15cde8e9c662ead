package dev.weft.adapters.files.format;

import dev.weft.adapters.source.Column;
import java.util.List;

/** All that a format settled about one file. It is a record of plain values, since it is remembered as JSON. */
public interface Layout {
    /** The columns that the source's selection shows. */
    List<Column> columns();

    long rows();

    /** How the file was read, in plain words. */
    List<String> notes();
}
