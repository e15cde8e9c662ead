package dev.weft.mediator.labels;

import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.key.RowKey;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * An input of a match, as its labels know it.
 *
 * @param table the source's table that it is, if it is one
 * @param text the relation as the statement spells it
 */
public record LabelledInput(Optional<TableName> table, String text, RowKey key) {
    /** The same for every spelling of the relation. It is stored in the history, so it must never change. */
    String name() {
        return table.map(TableName::toString)
                .orElseGet(() -> text.startsWith("(")
                        ? text.replaceAll("\\s+", " ")
                        : text.replace("\"", "").toLowerCase(Locale.ROOT));
    }

    /** Ids can be compared only under one key. This too is stored. */
    String keyName() {
        return key.origin() + "(" + String.join(",", key.columns()) + ")";
    }

    /** Whether a stored {@link #keyName} has the columns of this key, whoever chose them. */
    boolean hasColumnsOf(String keyName) {
        return StringUtils.substringAfter(keyName, "(").equalsIgnoreCase(StringUtils.substringAfter(keyName(), "("));
    }

    /** Whether an id can never pass to another row. */
    boolean hasLastingIds() {
        return key.isFingerprint() || key.origin() == RowKey.Origin.DECLARED;
    }
}
