package dev.weft.cleaning.learn;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The lesson that rows which share a value of one column should agree on another. Answers can show this where so many
 * cells are wrong that the data alone does not.
 */
final class GroupRule {
    static final int NO_WITNESS = -1;

    /** How far agreement within groups must lie above chance, on a scale to 1, to be looked into. */
    private static final double LEAST_LIFT = 0.2;

    /** Fewer answers against nearly unanimous groups are taken for exceptions, which speak for their own rows alone. */
    private static final int DEFIANCE_THAT_TEACHES = 3;

    /** Until a cell is corrected to its group's value, a rule raises questions but no suspects. */
    private static final double UNTIL_BORNE_OUT = 0.4;

    private static final int MOST_TRIED = 6;

    private final Study study;
    private final Lessons lessons;
    private final int column;
    private final int determinant;
    private final int witness;
    private final Map<String, String> answered = new LinkedHashMap<>();
    private final double logOdds;
    private int borneOut;
    private int filled;
    private int leftEmpty;

    private GroupRule(Study study, Lessons lessons, int column, int determinant, double lift) {
        this.study = study;
        this.lessons = lessons;
        this.column = column;
        this.determinant = determinant;
        double evidence = Math.min(2, Math.log(0.05) + 1.5 * Math.log(lift / (1.001 - lift)));
        List<Row> rows = new ArrayList<>(study.answeredIn(column));
        if (rows.stream().filter(this::defiesItsGroup).count() < DEFIANCE_THAT_TEACHES) {
            rows.removeIf(this::defiesItsGroup);
        }
        for (Row row : rows) {
            String group = row.value(determinant);
            String value = row.value(column);
            String earlier = group == null || value == null ? null : answered.putIfAbsent(group, value);
            evidence += earlier != null && !earlier.equals(value) ? Math.log(0.02) : 0;
        }
        this.witness = bestWitness();
        // Where the same rows are right in group after group, the others are worth a question.
        evidence += witness == NO_WITNESS ? 0 : 1;
        this.logOdds = evidence
                + study.answeredIn(column).stream().mapToDouble(this::weigh).sum();
    }

    private boolean defiesItsGroup(Row row) {
        GroupValues groupValues = groupValues(row.value(determinant), NO_WITNESS);
        return groupValues.mostRows() >= 0.8 * groupValues.rows()
                && groupValues.rows(row.value(column)) < groupValues.mostRows();
    }

    /** The dependency that a column's answers bear out best, if any is worth a thought. */
    static Optional<GroupRule> learn(Study study, Lessons lessons, int column) {
        if (study.answeredIn(column).isEmpty()) {
            return Optional.empty();
        }
        double[] lifts = IntStream.range(0, study.columns())
                .mapToDouble(other -> other == column ? 0 : lift(study, column, other))
                .toArray();
        return IntStream.range(0, lifts.length)
                .filter(other -> lifts[other] > LEAST_LIFT)
                .boxed()
                .sorted(comparingDouble(other -> -lifts[other]))
                .limit(MOST_TRIED)
                .map(other -> new GroupRule(study, lessons, column, other, lifts[other]))
                .max(comparingDouble(rule -> rule.logOdds))
                .filter(best -> best.holds() > 0.1);
    }

    /** How often two rows of a group agree, beyond how often any two rows do. */
    private static double lift(Study study, int column, int determinant) {
        double agreeing = 0;
        double byChance = 0;
        double rows = 0;
        for (List<Row> group : study.groupsBy(determinant).values()) {
            Map<String, Integer> counts = new HashMap<>();
            group.stream()
                    .map(row -> row.stored(column))
                    .filter(Objects::nonNull)
                    .forEach(value -> counts.merge(value, 1, Integer::sum));
            int size = counts.values().stream().mapToInt(count -> count).sum();
            if (size > 1) {
                rows += size;
                for (Map.Entry<String, Integer> value : counts.entrySet()) {
                    agreeing += value.getValue() * (value.getValue() - 1.0) / (size - 1);
                    byChance += value.getValue() * study.vocabulary(column).share(value.getKey());
                }
            }
        }
        return (agreeing - byChance) / (rows - byChance + 2);
    }

    /** The log of how much likelier an answer is if the dependency holds. */
    private double weigh(Row row) {
        GroupValues groupValues = groupValues(row.value(determinant), NO_WITNESS);
        String was = GroupValues.meant(row.stored(column), lessons);
        String value = row.value(column);
        if (groupValues.rows() <= (was == null ? 0 : 1)) {
            return 0;
        }
        filled += was == null && value != null ? 1 : 0;
        leftEmpty += was == null && value == null ? 1 : 0;
        if (value == null) {
            return 0;
        }
        if (value.equals(was)) {
            boolean dissents = groupValues.rows(value) < groupValues.mostRows();
            // Where some rows are known to be better informed, they are expected to dissent.
            return dissents && witness == NO_WITNESS ? Math.log(0.1) : 0;
        }
        if (groupValues.rows(value) == 0) {
            return Math.log(0.4);
        }
        borneOut++;
        double byChance = 1 - Math.pow(1 - study.vocabulary(column).share(value), groupValues.rows());
        return Math.log(Math.min(was == null ? 3 : 6, 1 / byChance));
    }

    /** The column whose values tell, from one group to the next, which rows are right. */
    private int bestWitness() {
        double[] consistency = IntStream.range(0, study.columns())
                .mapToDouble(this::consistency)
                .toArray();
        return IntStream.range(0, consistency.length)
                .filter(other -> consistency[other] > 0.5)
                .boxed()
                .max(comparingDouble(other -> consistency[other]))
                .orElse(NO_WITNESS);
    }

    /** The covariance of each witness's merits between groups, summed. It is about 0 for a column that tells nothing. */
    private double consistency(int other) {
        if (other == column || other == determinant) {
            return 0;
        }
        Map<String, List<Double>> merits = new HashMap<>();
        answered.forEach((group, right) -> groupValues(group, other)
                .merits(right)
                .forEach((who, merit) ->
                        merits.computeIfAbsent(who, first -> new ArrayList<>()).add(merit)));
        double covariance = 0;
        for (List<Double> own : merits.values()) {
            double sum = own.stream().mapToDouble(merit -> merit).sum();
            double squares = own.stream().mapToDouble(merit -> merit * merit).sum();
            covariance += (sum * sum - squares) / (own.size() + 2);
        }
        return covariance;
    }

    private GroupValues groupValues(@Nullable String group, int witnesses) {
        GroupValues groupValues = new GroupValues(lessons);
        for (Row row : study.groupsBy(determinant).getOrDefault(group, List.of())) {
            groupValues.add(row.stored(column), witnesses == NO_WITNESS ? null : row.value(witnesses), 1);
        }
        return groupValues;
    }

    /** The answered groups, to learn from whom to trust. */
    List<Credence.Case> cases(double weight) {
        return answered.entrySet().stream()
                .map(group -> new Credence.Case(groupValues(group.getKey(), witness), group.getValue(), weight))
                .filter(known -> known.groupValues().rows() > 1)
                .toList();
    }

    /** The chance that the dependency is a rule. */
    double holds() {
        return Math.min(borneOut == 0 ? UNTIL_BORNE_OUT : 0.99, Opinion.chance(Math.exp(logOdds)));
    }

    /** The chance that an empty cell should have its group's value. */
    double fills() {
        return (filled + 0.25) / (filled + leftEmpty + 0.6);
    }

    /** The value that the user gave for a row of this group. */
    @Nullable
    String answer(String group) {
        return answered.get(group);
    }

    /** By how much such an answer raises its value's odds. A first answer may be about its own row alone. */
    double weightOfAnswer() {
        return 30.0 * answered.size();
    }

    boolean sharesWitnessWith(GroupRule other) {
        return witness != NO_WITNESS && witness == other.witness && determinant == other.determinant;
    }

    int determinant() {
        return determinant;
    }

    int witness() {
        return witness;
    }
}
