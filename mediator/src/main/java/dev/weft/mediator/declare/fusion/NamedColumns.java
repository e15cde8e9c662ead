package dev.weft.mediator.declare.fusion;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.List;
import java.util.stream.IntStream;

/** Finds what the names in a fusion mean, and shows a failure at its place. */
final class NamedColumns {
    private NamedColumns() {}

    static int column(Phrase name, List<String> columns) {
        Name joined = name.name();
        return name.placing(() -> columns.indexOf(joined.pick(columns)
                .orElseThrow(() -> new WeftException(
                        ErrorCode.UNKNOWN_COLUMN,
                        "There is no column " + joined.text() + "." + Suggestion.didYouMean(joined.text(), columns)))));
    }

    /** The column of this name, and the dotted columns that lie inside it. */
    static List<Integer> columns(Phrase name, List<String> columns) {
        Name joined = name.name();
        int length = joined.text().length();
        List<Integer> inside = IntStream.range(0, columns.size())
                .filter(at -> columns.get(at).startsWith(".", length)
                        && joined.matches(columns.get(at).substring(0, length)))
                .boxed()
                .toList();
        return !inside.isEmpty() && joined.among(columns).isEmpty() ? inside : List.of(column(name, columns));
    }
}
