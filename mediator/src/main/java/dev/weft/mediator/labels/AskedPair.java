package dev.weft.mediator.labels;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.mediator.history.PairAnswer;
import dev.weft.mediator.worksheet.QuestionId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a question on a pair says, and all that is needed to save its answer. */
public record AskedPair(String match, PairAnswer.Row left, PairAnswer.Row right) {
    private static final String KIND = "p";
    private static final int PARTS = 9;

    public static AskedPair of(String match, Pair pair, MatchRows rows) {
        return new AskedPair(match, rows.describe(pair.left()), rows.describe(pair.right()));
    }

    /** Reads an {@link #id}. It fails for a question that is not of this match. */
    public static AskedPair read(String id, String match) {
        return read(QuestionId.read(id).orElseThrow(() -> invalidArgument("The question's id is damaged.")), match);
    }

    static AskedPair read(QuestionId id, String match) {
        List<String> parts = id.parts().stream().filter(Objects::nonNull).toList();
        if (!id.kind().equals(KIND) || parts.size() != PARTS) {
            throw invalidArgument(
                    "Its question is not on a pair. A worksheet of `weft review ask` goes to `weft review answer`.");
        }
        if (!parts.get(0).equalsIgnoreCase(match)) {
            throw invalidArgument("Its question is of the match " + parts.get(0) + ", and not of " + match + ".");
        }
        return new AskedPair(match, row(parts.subList(1, 5)), row(parts.subList(5, PARTS)));
    }

    private static PairAnswer.Row row(List<String> parts) {
        if (!SeenMarks.canRead(parts.get(3))) {
            throw invalidArgument("The question's id is damaged.");
        }
        return new PairAnswer.Row(parts.get(0), parts.get(1), parts.get(2), parts.get(3));
    }

    public String id() {
        Stream<String> rows =
                Stream.of(left, right).flatMap(row -> Stream.of(row.input(), row.key(), row.id(), row.marks()));
        return new QuestionId(
                        KIND,
                        Stream.<@Nullable String>concat(Stream.of(match), rows).toList())
                .written();
    }

    /** Its records, unless a row is gone or can no longer be recognised. */
    public Optional<Pair> in(MatchRows rows) {
        return rows.find(left, right);
    }

    /** The same, for a question that must be found. */
    Pair surelyIn(MatchRows rows) {
        if (!rows.covers(left, right)) {
            throw invalidArgument("Its question is on " + left.input()
                    + (left.input().equals(right.input()) ? "" : " and " + right.input()) + ", and " + match
                    + " now has other inputs.");
        }
        return in(rows).orElseThrow(() -> invalidArgument("Row " + left.id() + " or row " + right.id()
                + " is gone, or has changed too much since the question was asked. Clear this answer."));
    }
}
