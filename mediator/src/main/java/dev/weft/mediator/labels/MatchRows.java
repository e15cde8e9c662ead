package dev.weft.mediator.labels;

import dev.weft.adapters.data.Respelling;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.match.Identified;
import dev.weft.mediator.history.PairAnswer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rows of a match as they are now. It leads from what the history says of a row to its record, and back. */
public final class MatchRows {
    private final List<LabelledInput> subjects;
    private final Corpus corpus;
    private final Identified records;
    private final List<RowFinder> finders = new ArrayList<>();

    /** Revisions are all answers on cells, also those that were replaced. */
    MatchRows(List<LabelledInput> subjects, Identified records, List<SavedAnswer> revisions) {
        this.subjects = subjects;
        this.corpus = records.corpus();
        this.records = records;
        for (int input = 0; input < subjects.size(); input++) {
            LabelledInput subject = subjects.get(input);
            finders.add(
                    new RowFinder(subject, corpus.inputs().get(input), ids(input), new Revisions(revisions, subject)));
        }
    }

    public Corpus corpus() {
        return corpus;
    }

    public String id(int record) {
        return records.ids().get(record);
    }

    /** Two records, given in any order. */
    public Pair pair(int one, int other) {
        return records.ranks().get(one) < records.ranks().get(other) ? new Pair(one, other) : new Pair(other, one);
    }

    List<String> ids(int input) {
        int first = corpus.first(input);
        return records.ids()
                .subList(first, first + corpus.inputs().get(input).rows().size());
    }

    /** The names of the one or two inputs. */
    public List<String> inputs() {
        return subjects.stream().map(LabelledInput::name).toList();
    }

    Optional<Integer> withId(int input, String id) {
        return finders.get(input).withId(id).map(row -> corpus.first(input) + row);
    }

    PairAnswer.Row describe(int record) {
        int input = corpus.inputOf(record);
        return finders.get(input).describe(record - corpus.first(input));
    }

    /** Whether two rows are of this match's inputs, in either order. */
    boolean covers(PairAnswer.Row one, PairAnswer.Row other) {
        List<String> own = List.of(inputs().get(0), inputs().get(subjects.size() - 1));
        return own.equals(List.of(inputOf(one), inputOf(other))) || own.equals(List.of(inputOf(other), inputOf(one)));
    }

    private String inputOf(PairAnswer.Row row) {
        return Respelling.name(row.input(), inputs());
    }

    /** The records of two rows, if both are certain. */
    Optional<Pair> find(PairAnswer.Row one, PairAnswer.Row other) {
        return covers(one, other)
                ? find(one)
                        .flatMap(left ->
                                find(other).filter(right -> !right.equals(left)).map(right -> pair(left, right)))
                : Optional.empty();
    }

    /** The records of a left and a right row of another workspace, if their marks show that both are here. */
    public Optional<Pair> recognise(List<String> ids, List<String> marks) {
        return recognise(0, ids.get(0), marks.get(0))
                .flatMap(left -> recognise(subjects.size() - 1, ids.get(1), marks.get(1))
                        .filter(right -> !right.equals(left))
                        .map(right -> pair(left, right)));
    }

    private Optional<Integer> recognise(int input, String id, String marks) {
        return finders.get(input).recognise(id, SeenMarks.read(marks)).map(found -> corpus.first(input) + found);
    }

    private Optional<Integer> find(PairAnswer.Row row) {
        int input = inputs().indexOf(inputOf(row));
        return finders.get(input).find(row).map(found -> corpus.first(input) + found);
    }
}
