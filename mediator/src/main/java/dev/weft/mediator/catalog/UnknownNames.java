package dev.weft.mediator.catalog;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.history.Definition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The failures for names that a catalog lacks, each with what may have been meant. */
record UnknownNames(Catalog catalog, Cancellation cancellation) {
    WeftException source(String typed) {
        return new WeftException(ErrorCode.UNKNOWN_SOURCE, "There is no source " + typed + "." + sourceHint(typed));
    }

    WeftException table(List<Name> parts) {
        String typed = Name.joined(parts).text();
        Optional<Definition> defined = catalog.definitionRead(parts);
        if (defined.isPresent()) {
            return new WeftException(
                    ErrorCode.UNKNOWN_TABLE,
                    "This needs a source's table, and not " + defined.get().title() + ".");
        }
        Optional<String> source =
                parts.size() < 2 ? Optional.empty() : parts.get(0).pick(catalog.sourceNames());
        if (parts.size() > 1 && source.isEmpty()) {
            return new WeftException(
                    ErrorCode.UNKNOWN_TABLE,
                    "There is no table " + typed + ", as there is no source "
                            + parts.get(0).text() + "."
                            + sourceHint(parts.get(0).text()));
        }
        List<String> known = new ArrayList<>(source.isEmpty() ? catalog.definedNames() : List.of());
        for (String name : source.map(List::of).orElse(catalog.sourceNames())) {
            try {
                catalog.tables(name).forEach(table -> known.add(table.toString()));
            } catch (WeftException unreachable) {
                // A suggestion can do without this source.
                cancellation.check();
            }
        }
        String suggestion = Suggestion.didYouMean(typed, known);
        return new WeftException(
                ErrorCode.UNKNOWN_TABLE,
                "There is no table " + typed + "."
                        + (suggestion.isEmpty() ? " `weft tables` lists them, each as source.table." : suggestion));
    }

    WeftException column(TableName table, Name column) {
        return new WeftException(
                ErrorCode.UNKNOWN_COLUMN,
                table + " has no column " + column.text() + "."
                        + Suggestion.didYouMean(
                                column.text(), catalog.schema(table).columnNames()));
    }

    private String sourceHint(String typed) {
        String suggestion = Suggestion.didYouMean(typed, catalog.sourceNames());
        if (!suggestion.isEmpty()) {
            return suggestion;
        }
        return catalog.sourceNames().isEmpty()
                ? " Run `weft add NAME LOCATION`."
                : " The sources are " + String.join(", ", catalog.sourceNames()) + ".";
    }
}
