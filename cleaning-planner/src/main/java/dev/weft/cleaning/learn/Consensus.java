package dev.weft.cleaning.learn;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one group of rows should hold in a column, given whom to trust and any answer on one of its rows. */
final class Consensus {
    private final GroupRule rule;
    private final Map<String, Double> chances;
    private final @Nullable String best;
    private final String why;

    /** @param rows names the group's rows, as in "rows with zip '0150'" */
    Consensus(GroupRule rule, Credence trust, GroupValues groupValues, @Nullable String answer, String rows) {
        this.rule = rule;
        this.chances = trust.chances(groupValues);
        if (answer != null) {
            double nobody =
                    1 - chances.values().stream().mapToDouble(chance -> chance).sum();
            double before = chances.getOrDefault(answer, Math.max(0, nobody));
            double all = 1 + before * (rule.weightOfAnswer() - 1);
            chances.put(answer, before * rule.weightOfAnswer());
            chances.replaceAll((value, chance) -> chance / all);
        }
        this.best = chances.entrySet().stream()
                .max(Map.Entry.<String, Double>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(null);
        this.why = Objects.equals(best, answer)
                ? "one of the " + rows + " was answered with '" + best + "'"
                : "answers show that " + rows + " should agree, likeliest on '" + best + "'";
    }

    /** A doubt that was itself raised by a vote among rows counts only as far as this rule leaves room for it. */
    Opinion overrule(Opinion voted, @Nullable String value) {
        return voted.times(1 - rule.holds() * chance(value));
    }

    /** A suggestion from elsewhere is as good as its standing in the group. */
    Opinion weigh(Opinion other) {
        if (best == null || other.confidence() == 0) {
            return other;
        }
        double confidence =
                (1 - rule.holds()) * other.confidence() + rule.holds() * other.error() * chance(other.suggestion());
        return new Opinion(other.error(), other.why(), other.suggestion(), confidence);
    }

    /** The chance that a value is the group's right one. */
    private double chance(@Nullable String value) {
        return chances.getOrDefault(value, 0.0);
    }

    Opinion judge(@Nullable String value) {
        if (best == null) {
            return Opinion.NONE;
        }
        double holds = rule.holds() * (value == null ? rule.fills() : 1);
        double error = holds * (1 - chance(value));
        return best.equals(value)
                ? new Opinion(error, why, null, 0)
                : new Opinion(error, why, best, holds * chance(best));
    }
}
