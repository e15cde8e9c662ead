package dev.weft.cleaning.learn;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingLong;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the answers on a column say of any value in it: of equal values, of like shapes, and through learned edits. */
final class Lessons {
    private static final int MOST_EDITS = 24;
    private static final int MOST_REMEMBERED = 20_000;

    /** A value that this many cells hold is in use: that one of them was wrong says little of the others. */
    private static final int ESTABLISHED = 10;

    /** Corrections that no edit explains may all be about their own rows, so they never rewrite values in use. */
    private static final double MOST_FOR_ESTABLISHED = 0.85;

    private final ColumnCounts column;
    private final List<Example> examples;
    private final List<LearnedEdit> edits;
    private final Multiset<String> rightValues = HashMultiset.create();
    private final Multiset<String> rightShapes = HashMultiset.create();
    private final Map<String, List<Example>> wrongShapes = new HashMap<>();
    private final Map<String, Opinion> remembered = new HashMap<>();

    /** The answers on one column, and its values as they are stored. */
    record Answered(List<Example> examples, ColumnCounts column) {}

    /** An edit with one of the corrections that it explains, and their number. */
    record Explained(Example origin, int corrections) {}

    /** Learns each column from its own answers, and from the edits that held in the others. */
    static List<Lessons> of(List<Answered> columns) {
        List<Map<Edit, Explained>> own =
                columns.stream().map(Lessons::explained).toList();
        Map<Edit, Explained> all = new LinkedHashMap<>();
        own.forEach(edits -> edits.forEach((edit, explained) -> all.merge(edit, explained, Lessons::together)));
        List<Lessons> lessons = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            lessons.add(new Lessons(columns.get(i), own.get(i), all));
        }
        return lessons;
    }

    private Lessons(Answered answered, Map<Edit, Explained> own, Map<Edit, Explained> all) {
        this.column = answered.column();
        this.examples = answered.examples();
        List<LearnedEdit> learned = new ArrayList<>();
        all.forEach((edit, everywhere) -> {
            Explained here = own.getOrDefault(edit, new Explained(everywhere.origin(), 0));
            int elsewhere = travels(edit) ? everywhere.corrections() - here.corrections() : 0;
            if (here.corrections() > 0 || elsewhere > 1) {
                learned.add(new LearnedEdit(edit, here.origin(), examples, elsewhere, column));
            }
        });
        this.edits = learned.stream()
                .sorted(comparingLong(LearnedEdit::merit).reversed())
                .limit(MOST_EDITS)
                .toList();
        for (Example example : examples) {
            String shape = ValueShape.of(example.was());
            rightShapes.add(ValueShape.of(example.value()));
            if (example.value() != null) {
                rightValues.add(example.value());
            }
            if (!shape.equals(ValueShape.of(example.value()))) {
                wrongShapes.computeIfAbsent(shape, none -> new ArrayList<>()).add(example);
            }
        }
    }

    /** Whether an edit undoes damage that befalls whole tables, rather than imposing one column's form. */
    private static boolean travels(Edit edit) {
        return edit instanceof Edit.Restore
                || edit == Edit.Tidy.ENCODING
                || edit == Edit.Tidy.SPACES
                || (edit instanceof Edit.Replace replace && replace.from().matches(".*[^\\w\\s.,:/-].*"));
    }

    private static Map<Edit, Explained> explained(Answered answered) {
        Map<Edit, Explained> edits = new LinkedHashMap<>();
        for (Example example : answered.examples()) {
            String was = example.was();
            String value = example.value();
            if (was != null && value != null && example.isCorrection() && !isOtherChoice(example, answered.column())) {
                for (Edit edit : Edits.explaining(was, value, answered.column()).stream()
                        .distinct()
                        .toList()) {
                    edits.merge(edit, new Explained(example, 1), Lessons::together);
                }
            }
        }
        return edits;
    }

    private static Explained together(Explained first, Explained second) {
        return new Explained(first.origin(), first.corrections() + second.corrections());
    }

    /** Whether a correction goes from one value in use to another of its shape, as from 'grade A' to 'grade B'. */
    private static boolean isOtherChoice(Example example, ColumnCounts column) {
        int was = column.count(example.was());
        int value = column.count(example.value());
        return Math.min(was, value) >= ESTABLISHED
                && was * ESTABLISHED >= value
                && ValueShape.of(example.was()).equals(ValueShape.of(example.value()));
    }

    /** The chance is 0 where the answers say nothing against the value. */
    Opinion judge(@Nullable String value) {
        if (value == null) {
            return byShape(ValueShape.of(null));
        }
        Opinion opinion = remembered.get(value);
        if (opinion == null) {
            String shape = ValueShape.of(value);
            opinion = byEdits(value, shape)
                    .or(byShape(shape))
                    .times(doubtLeft(value))
                    .or(byEqualValues(value));
            if (remembered.size() < MOST_REMEMBERED) {
                remembered.put(value, opinion);
            }
        }
        return opinion;
    }

    /** How much remains of a doubt that rests on a value's text alone, given how often the user vouched for it. */
    double doubtLeft(@Nullable String value) {
        return Math.pow(0.1, rightValues.count(value));
    }

    /** The chance that a value is wrong by its shape alone. */
    double doubtOfForm(String value) {
        return wrongShapes.isEmpty() ? 0 : byShape(ValueShape.of(value)).error();
    }

    boolean isEmpty() {
        return examples.isEmpty() && edits.isEmpty();
    }

    /** Edits that the answers bear out equally, and that disagree on this value, share the confidence. */
    private Opinion byEdits(String value, String shape) {
        List<Opinion> opinions =
                edits.stream().map(edit -> edit.judge(value, shape)).toList();
        Opinion best = opinions.stream().reduce(Opinion.NONE, Opinion::or);
        double rival = opinions.stream()
                .filter(opinion -> !Objects.equals(opinion.suggestion(), best.suggestion()))
                .max(comparingDouble(Opinion::confidence))
                .map(Opinion::confidence)
                .orElse(0.0);
        double share = rival == 0 ? 1 : 1 / (1 + Math.pow(odds(rival) / odds(best.confidence()), 4));
        return new Opinion(best.error(), best.why(), best.suggestion(), best.confidence() * share);
    }

    private static double odds(double chance) {
        return chance / (1 - chance);
    }

    /** Users correct what is wrong and pass over what is right, so the commoner a shape, the more it takes. */
    private Opinion byShape(String shape) {
        List<Example> wrong = wrongShapes.getOrDefault(shape, List.of());
        if (wrong.isEmpty()) {
            return Opinion.NONE;
        }
        Example first = wrong.get(0);
        int right = rightShapes.count(shape);
        double rarity = Math.min(30, column.ratio(ValueShape.of(first.value()), shape));
        double perAnswer = first.was() == null ? 6 : column.shareOfShape(shape) < 0.25 ? 4 : 1.2;
        double isRule = Opinion.chance(Math.max(0.02, rarity / (first.was() == null ? 100 : 20))
                * Math.pow(perAnswer, Math.min(wrong.size() - 1, 50))
                * Math.pow(0.2, right));
        String why = first.was() == null
                ? "missing, like cells of its column that were given a value"
                : "written like '" + first.was() + "', which was corrected";
        return new Opinion(isRule * (wrong.size() + 0.9) / (wrong.size() + right + 1), why, null, 0);
    }

    private Opinion byEqualValues(String value) {
        List<Example> wrong = examples.stream()
                .filter(example -> value.equals(example.was()) && example.isCorrection())
                .toList();
        if (wrong.isEmpty()) {
            return Opinion.NONE;
        }
        Multiset.Entry<Example> commonest = Multisets.copyHighestCountFirst(ImmutableMultiset.copyOf(wrong))
                .entrySet()
                .iterator()
                .next();
        String given = Objects.requireNonNull(commonest.getElement()).value();
        int agreeing = commonest.getCount();
        // The right answers that a value is presumed to have had: many if it is in use and looks like its column.
        boolean isUsual = column.shareOfShape(ValueShape.of(value)) > 0.5;
        boolean inUse = column.count(value) >= ESTABLISHED;
        double presumed = !isUsual ? 0.3 : inUse ? 6 : column.count(given) > 3 * column.count(value) ? 0.7 : 2;
        if (!isUsual && column.share(value) > 0.2) {
            presumed = 1.5;
        }
        presumed /= given == null || !isUsual ? agreeing * agreeing : 1;
        double error = wrong.size() / (wrong.size() + 3 * rightValues.count(value) + presumed);
        error = Math.min(error, isUsual && inUse && given != null ? MOST_FOR_ESTABLISHED : 0.99);
        String why = "the same value was corrected to " + (given == null ? "NULL" : "'" + given + "'") + " elsewhere";
        return new Opinion(error, why, given, error * agreeing / wrong.size());
    }
}
