package dev.weft.mediator.discovery;

import static dev.weft.adapters.data.DataType.DOUBLE;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.Field;
import dev.weft.index.Hit;
import dev.weft.index.IndexSnapshot;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Answers {@code search}. */
public final class Search {
    private static final List<Field> HITS = List.of(
            new Field("table", TEXT), new Field("column", TEXT), new Field("score", DOUBLE), new Field("why", TEXT));

    private final Inquiry inquiry;

    public Search(Inquiry inquiry) {
        this.inquiry = inquiry;
    }

    /** Searches for words, among the columns of one semantic type or everywhere. */
    public Answer search(String text, int limit) {
        Optional<String> type = inquiry.typedType();
        Set<String> types = inquiry.types();
        Inquiry.checkLimit(limit);
        try (IndexSnapshot index = inquiry.open()) {
            List<Hit> hits = index.search(text, types, limit + 1);
            if (hits.isEmpty()) {
                inquiry.note(type.map(name -> "No column "
                                + (text.isBlank()
                                        ? "is of type " + name + "."
                                        : "of type " + name + " holds any of these words."))
                        .orElse("No name, comment or value holds any of these words."));
            }
            return inquiry.answer(
                    HITS,
                    inquiry.first(hits, limit, "matches").stream()
                            .map(hit -> Inquiry.row(
                                    hit.table().toString(), hit.column(), Inquiry.rounded(hit.score()), hit.why()))
                            .toList());
        }
    }
}
