package dev.weft.cleaning.learn;

import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The values that the rows of one group give for one column, and who gives them. */
final class GroupValues {
    /** The rows behind one value. */
    static final class Support {
        int rows;
        double doubt;
        final Set<String> witnesses = new TreeSet<>();
    }

    private final Lessons lessons;
    private final Map<String, Support> values = new LinkedHashMap<>();

    GroupValues(Lessons lessons) {
        this.lessons = lessons;
    }

    /** A value that is only badly written counts for the one that it stands for. */
    static @Nullable String meant(@Nullable String value, Lessons lessons) {
        Opinion opinion = lessons.judge(value);
        return opinion.confidence() > 0.5 ? opinion.suggestion() : value;
    }

    void add(@Nullable String value, @Nullable String witness, long rows) {
        String meant = meant(value, lessons);
        if (meant != null) {
            Support support = values.computeIfAbsent(meant, first -> new Support());
            support.rows = Ints.saturatedCast(support.rows + rows);
            support.doubt = lessons.doubtOfForm(meant);
            if (witness != null) {
                support.witnesses.add(witness);
            }
        }
    }

    Map<String, Support> values() {
        return values;
    }

    int rows() {
        return values.values().stream().mapToInt(support -> support.rows).sum();
    }

    int rows(@Nullable String value) {
        Support support = values.get(value);
        return support == null ? 0 : support.rows;
    }

    int mostRows() {
        return values.values().stream().mapToInt(support -> support.rows).max().orElse(0);
    }

    /** For each witness, by how much more often than the group as a whole it gives this value. */
    Map<String, Double> merits(String right) {
        double share = rows(right) / (double) rows();
        Map<String, Double> merits = new HashMap<>();
        values.forEach((value, support) -> support.witnesses.forEach(
                witness -> merits.merge(witness, (value.equals(right) ? 1 : 0) - share, Double::sum)));
        return merits;
    }
}
