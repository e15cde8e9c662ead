package dev.weft.mediator.labels;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.mediator.output.Formulas;
import dev.weft.mediator.worksheet.Reply;
import dev.weft.mediator.worksheet.Worksheet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The worksheet of questions on pairs: how it goes out, and what it says when it comes back. */
public final class PairSheet {
    private static final String BY = "by";

    private final String match;
    private final List<Reply> replies;

    private PairSheet(String match, List<Reply> replies) {
        this.match = match;
        this.replies = replies;
    }

    /** The answer stands near the start, where it is seen with the values, and the long id at the end. */
    public static Rows rows(String match, List<Pair> pairs, PairIds ids, SideBySide layout, Optional<String> by) {
        List<Field> fields = Stream.of(List.of(Worksheet.ANSWER), layout.names(), List.of(BY, Worksheet.QUESTION))
                .flatMap(List::stream)
                .map(name -> new Field(name, DataType.TEXT))
                .toList();
        List<List<@Nullable Object>> lines = new ArrayList<>();
        for (Pair pair : pairs) {
            AskedPair asked = AskedPair.of(match, pair, layout.rows());
            List<@Nullable Object> line = new ArrayList<>(
                    Arrays.asList(asked.left().id(), asked.right().id(), null));
            line.addAll(layout.values(pair));
            line.addAll(Arrays.asList(by.orElse(null), asked.id()));
            lines.add(line);
        }
        return ids.listed(fields, lines);
    }

    /** Reads a file, and refuses it if it has a question that is not of this match. */
    public static PairSheet read(Path file, String match, Cancellation cancellation) {
        PairSheet sheet = new PairSheet(match, Worksheet.read(file, PairIds.NAMES, cancellation));
        sheet.replies.forEach(reply -> reply.onLine(() -> sheet.asked(reply)));
        return sheet;
    }

    private Optional<AskedPair> asked(Reply reply) {
        return reply.question().map(id -> AskedPair.read(id, match));
    }

    /** The ids of its questions, answered or not. */
    public List<String> questions() {
        return replies.stream()
                .flatMap(reply -> asked(reply).stream())
                .map(AskedPair::id)
                .toList();
    }

    public int size() {
        return replies.size();
    }

    /** The lines that are not skipped. */
    public List<Reply> answered() {
        return replies.stream().filter(reply -> answer(reply) != YesOrNo.SKIP).toList();
    }

    private static YesOrNo answer(Reply reply) {
        return reply.onLine(() -> YesOrNo.read(reply.answer()));
    }

    /**
     * All its votes, or the failure of the first line that cannot be taken.
     *
     * @param by who filled it in, if the caller said so
     * @param author whose a line is that names nobody, if the caller did not
     */
    public List<Vote> votes(MatchRows rows, Optional<String> by, String author) {
        TypedIds ids = new TypedIds(rows);
        Map<List<Object>, Map.Entry<Vote, Reply>> votes = new LinkedHashMap<>();
        for (Reply reply : answered()) {
            Pair pair = reply.onLine(() -> asked(reply)
                    .map(asked -> asked.surelyIn(rows))
                    .orElseGet(() -> ids.inCells(reply.cell(PairIds.NAMES.get(0)), reply.cell(PairIds.NAMES.get(1)))));
            Vote vote = new Vote(
                    pair, person(reply, by).orElse(author), answer(reply).same());
            var earlier = votes.putIfAbsent(List.of(pair, vote.by().toLowerCase(Locale.ROOT)), Map.entry(vote, reply));
            if (earlier != null && !Objects.equals(earlier.getKey().same(), vote.same())) {
                throw reply.refusal("It contradicts " + earlier.getValue().place()
                        + ". Keep one, or say in a column called by who gave each answer.");
            }
        }
        return votes.values().stream().map(Map.Entry::getKey).toList();
    }

    private static Optional<String> person(Reply reply, Optional<String> by) {
        Optional<String> named = People.named(Formulas.restored(reply.cell(BY)));
        if (named.isPresent() && by.isPresent() && !named.get().equalsIgnoreCase(by.get())) {
            throw reply.refusal(
                    "Its column by says " + named.get() + ", and --by says " + by.get() + ". Change one of them.");
        }
        return named.or(() -> by);
    }
}
