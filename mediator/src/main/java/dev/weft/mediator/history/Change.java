package dev.weft.mediator.history;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.weft.adapters.data.TableName;
import java.util.List;

/**
 * What one step does. A change is stored under its {@link JsonTypeName}, as the JSON of its components, so those names
 * are part of the file format. A new kind needs a new format number, so that older programs refuse it.
 */
public sealed interface Change {
    /** The change in plain words. */
    String describe();

    @JsonTypeName("create-view")
    record CreateView(String name, String sql) implements Change {
        @Override
        public String describe() {
            return "view " + name + " is " + sql;
        }
    }

    @JsonTypeName("drop-view")
    record DropView(String name) implements Change {
        @Override
        public String describe() {
            return "view " + name + " is dropped";
        }
    }

    /**
     * Fixes what identifies a table's rows.
     *
     * @param origin how the key was chosen, such as "declared"
     */
    @JsonTypeName("pin-key")
    record PinKey(TableName table, String origin, List<String> columns) implements Change {
        @Override
        public String describe() {
            return "rows of " + table + " are known by (" + String.join(", ", columns) + "), " + origin;
        }
    }
}
