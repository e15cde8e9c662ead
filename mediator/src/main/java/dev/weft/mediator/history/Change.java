package dev.weft.mediator.history;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.decision.LinkDecision;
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

    /** A user confirmed or added a link, or rejected it. */
    @JsonTypeName("decide-link")
    record DecideLink(
            boolean holds, TableName fromTable, List<String> fromColumns, TableName toTable, List<String> toColumns)
            implements Change {
        public static DecideLink of(LinkDecision link) {
            return new DecideLink(link.holds(), link.fromTable(), link.fromColumns(), link.toTable(), link.toColumns());
        }

        LinkDecision decision() {
            return new LinkDecision(holds, fromTable, fromColumns, toTable, toColumns);
        }

        @Override
        public String describe() {
            return "the link from " + decision() + (holds ? " holds" : " is rejected");
        }
    }
}
