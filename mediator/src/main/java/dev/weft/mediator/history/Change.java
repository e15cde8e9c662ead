package dev.weft.mediator.history;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.collect.Streams;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.wording.Plurals;
import dev.weft.cleaning.answer.Answers;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.cleaning.answer.Witness;
import dev.weft.cleaning.key.RowKey;
import dev.weft.linkage.decision.LinkDecision;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one step does. A change is stored under its {@link JsonTypeName}, as the JSON of its components, so those names
 * are part of the file format. A new kind needs a new format number, so that older programs refuse it.
 */
public sealed interface Change {
    /** The change in plain words. */
    String describe();

    /** Why undo cannot take this change back, as a clause, if it cannot. */
    default Optional<String> whyFinal() {
        return Optional.empty();
    }

    /** The view or declaration that it saves. */
    default Optional<Definition> created() {
        return Optional.empty();
    }

    /** The name of the view or declaration that it drops. */
    default Optional<String> dropped() {
        return Optional.empty();
    }

    static Change creating(Definition it) {
        if (it.isStored()) {
            return new CreateStoredView(it.name(), it.body());
        }
        return it.kind() == Definition.Kind.VIEW
                ? new CreateView(it.name(), it.body())
                : new Declare(
                        it.kind().toString(), it.name(), it.body(), it.table().orElse(null));
    }

    static Change dropping(Definition it) {
        return it.kind() == Definition.Kind.VIEW
                ? new DropView(it.name())
                : new Drop(it.kind().toString(), it.name());
    }

    /** Takes an earlier step on the way out of force. That step stays in the history. */
    @JsonTypeName("undo")
    record Undo(long step) implements Change {
        @Override
        public String describe() {
            return "step " + step + " is undone";
        }
    }

    /** Brings an undone step back, in its old place in the order. */
    @JsonTypeName("redo")
    record Redo(long step) implements Change {
        @Override
        public String describe() {
            return "step " + step + " is in force again";
        }
    }

    /** Creates or replaces a rule, a map, a match or a fusion. */
    @JsonTypeName("declare")
    record Declare(
            String what, String name, String body, @Nullable TableName table) implements Change {
        @Override
        public Optional<Definition> created() {
            return Optional.of(
                    new Definition(Definition.Kind.of(what).orElseThrow(), name, body, Optional.ofNullable(table)));
        }

        @Override
        public String describe() {
            return what + " " + name + " " + body;
        }
    }

    @JsonTypeName("drop")
    record Drop(String what, String name) implements Change {
        @Override
        public Optional<String> dropped() {
            return Optional.of(name);
        }

        @Override
        public String describe() {
            return what + " " + name + " is dropped";
        }
    }

    @JsonTypeName("create-view")
    record CreateView(String name, String sql) implements Change {
        @Override
        public Optional<Definition> created() {
            return Optional.of(new Definition(Definition.Kind.VIEW, name, sql, Optional.empty()));
        }

        @Override
        public String describe() {
            return "view " + name + " is " + sql;
        }
    }

    @JsonTypeName("create-materialized-view")
    record CreateStoredView(String name, String sql) implements Change {
        @Override
        public Optional<Definition> created() {
            return Optional.of(new Definition(Definition.Kind.VIEW, name, sql, Optional.empty(), true));
        }

        @Override
        public String describe() {
            return "materialized view " + name + " is " + sql;
        }
    }

    @JsonTypeName("drop-view")
    record DropView(String name) implements Change {
        @Override
        public Optional<String> dropped() {
            return Optional.of(name);
        }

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
            String key = columns.isEmpty() ? "" : "(" + String.join(", ", columns) + "), ";
            return "rows of " + table + " are known by " + key + origin;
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

    /** Answers on cells that were given together. */
    @JsonTypeName("answer-cells")
    record AnswerCells(List<Cell> cells) implements Change {
        /**
         * One answer.
         *
         * @param origin how the key was chosen, as in {@link PinKey}
         * @param witness hashes of the row's other cells, of which those in {@code telling} were unique
         */
        public record Cell(
                TableName table,
                String origin,
                List<String> key,
                String row,
                String column,
                @Nullable String was,
                @Nullable String value,
                Map<String, Integer> witness,
                Set<String> telling) {}

        public static AnswerCells of(List<SavedAnswer> answers) {
            return new AnswerCells(answers.stream()
                    .map(it -> new Cell(
                            it.table(),
                            it.key().origin().toString(),
                            it.key().columns(),
                            it.cell().row(),
                            it.cell().column(),
                            it.cell().was(),
                            it.cell().value(),
                            it.witness().cells(),
                            it.witness().telling()))
                    .toList());
        }

        public List<SavedAnswer> answers() {
            return cells.stream()
                    .map(it -> new SavedAnswer(
                            it.table,
                            new RowKey(RowKey.Origin.of(it.origin), it.key),
                            new Witness(it.witness, it.telling),
                            new CellAnswer(it.row, it.column, it.was, it.value)))
                    .toList();
        }

        @Override
        public String describe() {
            Cell first = cells.get(0);
            return cells.size() == 1
                    ? first.table + "." + first.column + " in row " + first.row + " is " + CellAnswer.shown(first.value)
                    : cells.size() + " cells of "
                            + cells.stream()
                                    .map(cell -> cell.table.toString())
                                    .distinct()
                                    .collect(Collectors.joining(", "))
                            + " are answered";
        }
    }

    /** Answers on pairs of one match that were given together. */
    @JsonTypeName("answer-pairs")
    record AnswerPairs(String match, List<PairAnswer> pairs) implements Change {
        @Override
        public String describe() {
            PairAnswer first = pairs.get(0);
            String what = pairs.size() == 1
                    ? "rows " + first.left().id() + " and " + first.right().id() + " of " + match + ": " + first.word()
                    : pairs.size() + " answers on pairs of " + match;
            return what + ", by "
                    + pairs.stream().map(PairAnswer::by).distinct().collect(Collectors.joining(", "));
        }
    }

    /**
     * Puts corrections into their source, which no later step takes back. A store's write is two steps, one on each
     * side of its commit, so that a kill between them leaves a record.
     *
     * @param cells the number of corrections
     * @param before the answers on the rows that are written
     * @param after the same answers, as they read once the store has those rows
     * @param copies the digest of each corrected copy of a file, by its path
     */
    @JsonTypeName("write-back")
    record WriteBack(
            String source, Stage stage, int cells, AnswerCells before, AnswerCells after, Map<String, String> copies)
            implements Change {
        public enum Stage {
            BEGUN,
            DONE,
            COPIED
        }

        public static WriteBack of(String source, Stage stage, int cells, Map<SavedAnswer, SavedAnswer> successors) {
            return new WriteBack(
                    source,
                    stage,
                    cells,
                    AnswerCells.of(List.copyOf(successors.keySet())),
                    AnswerCells.of(List.copyOf(successors.values())),
                    Map.of());
        }

        public static WriteBack copied(String source, int cells, Map<String, String> copies) {
            return new WriteBack(
                    source, Stage.COPIED, cells, AnswerCells.of(List.of()), AnswerCells.of(List.of()), copies);
        }

        Answers appliedTo(Answers answers) {
            Map<SavedAnswer, SavedAnswer> successors = new HashMap<>();
            Streams.forEachPair(before.answers().stream(), after.answers().stream(), successors::put);
            return switch (stage) {
                case BEGUN -> answers.whileWriting(successors);
                case DONE -> answers.written(source, successors);
                case COPIED -> answers;
            };
        }

        @Override
        public Optional<String> whyFinal() {
            return Optional.of("a write-back changes data outside the workspace");
        }

        @Override
        public String describe() {
            String what = Plurals.count(cells, "correction");
            return switch (stage) {
                case BEGUN -> "writing " + what + " to " + source + " begins";
                case DONE -> what + " written to " + source;
                case COPIED ->
                    what + " of " + source + " written to " + String.join(", ", new TreeSet<>(copies.keySet()));
            };
        }
    }
}
