package dev.weft.mediator.discovery;

import static dev.weft.adapters.data.DataType.DOUBLE;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.Field;
import dev.weft.index.Hit;
import dev.weft.index.IndexSnapshot;
import dev.weft.index.Range;
import dev.weft.mediator.output.Answer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Answers {@code search} for words, a range or a type. */
public final class Search {
    static final List<Field> HITS = List.of(
            new Field(Hit.TABLE, TEXT),
            new Field(Hit.COLUMN, TEXT),
            new Field("score", DOUBLE),
            new Field(Hit.WHY, TEXT));

    private final Inquiry inquiry;

    public Search(Inquiry inquiry) {
        this.inquiry = inquiry;
    }

    public Answer search(String text, Optional<String> range, int limit) {
        Set<String> sources = inquiry.sources();
        Set<String> types = inquiry.types();
        Inquiry.checkLimit(limit);
        try (IndexSnapshot index = inquiry.open()) {
            List<Hit> found = index.finder(sources, types).search(text, range.map(Range::parse), limit + 1);
            if (found.isEmpty()) {
                inquiry.note(nothing(text, range.isPresent(), sources));
            }
            List<Hit> hits = inquiry.first(found, limit, "matches");
            return HighlightedRows.over(
                    inquiry.answer(
                            HITS,
                            hits.stream()
                                    .map(hit -> Inquiry.row(
                                            hit.table().toString(),
                                            hit.column(),
                                            Inquiry.rounded(hit.score()),
                                            hit.why()))
                                    .toList()),
                    hits.stream().map(Hit::highlights).toList());
        }
    }

    private String nothing(String text, boolean hasRange, Set<String> sources) {
        String where = sources.isEmpty() ? "" : " in " + String.join(" or ", new TreeSet<>(sources));
        Optional<String> type = inquiry.typedType().map(name -> " of type " + name);
        if (hasRange) {
            return "No column" + type.orElse("") + where + " has values in this range"
                    + (text.isBlank() ? "." : " and matches any of these words.");
        }
        if (type.isEmpty()) {
            return "No name, comment or value" + where + " holds any of these words.";
        }
        return text.isBlank()
                ? "No column" + where + " is" + type.get() + "."
                : "No column" + type.get() + where + " holds any of these words.";
    }
}
