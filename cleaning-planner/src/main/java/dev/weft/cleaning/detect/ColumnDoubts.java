package dev.weft.cleaning.detect;

import dev.weft.adapters.source.Column;
import dev.weft.cleaning.count.Census;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a column's own values say against each of them, wherever it stands. */
public final class ColumnDoubts {
    private static final List<Detector> DETECTORS = List.of(
            new Misfits(),
            new Outliers(),
            new Patterns(),
            new Blemishes(),
            new Notations(),
            new Typos(),
            new WordTypos());

    private static final int MOST_REMEMBERED = 20_000;

    private final Column column;
    private final Census counts;
    private final Map<@Nullable String, List<Finding>> findings = new HashMap<>();
    private final Map<String, Long> repeated = new HashMap<>();

    public ColumnDoubts(Subject subject) {
        column = subject.column();
        counts = subject.census().keeping(value -> false);
        subject.values().stream()
                .filter(value -> value.rows() > 1)
                .limit(MOST_REMEMBERED)
                .forEach(value -> repeated.put(value.text(), value.rows()));
        MissingValues.ofNull(subject).ifPresent(finding -> add(null, finding));
        Map<String, Finding> placeholders = new MissingValues().detect(subject);
        placeholders.forEach(this::add);
        Subject rest = subject.without(placeholders.keySet());
        DETECTORS.forEach(detector -> detector.detect(rest).forEach(this::add));
    }

    /** Adds a finding for every cell that holds this value. */
    public void add(@Nullable String value, Finding finding) {
        findings.computeIfAbsent(value, unused -> new ArrayList<>()).add(finding);
    }

    /** Takes back what rests on a value being rare or missing. */
    void excuse(@Nullable String value) {
        findings.computeIfPresent(value, (unused, all) -> {
            all.removeIf(it -> it.kind().restsOnRarity() || it.kind() == Finding.Kind.MISSING);
            return all.isEmpty() ? null : all;
        });
    }

    public List<Finding> of(@Nullable String value) {
        return findings.getOrDefault(value, List.of());
    }

    /** The values that have findings. */
    public Set<@Nullable String> doubted() {
        return findings.keySet();
    }

    /** The strongest doubt of a value. */
    double error(@Nullable String value) {
        double error = 0;
        for (Finding finding : of(value)) {
            error = Math.max(error, finding.error());
        }
        return error;
    }

    /** The number of rows with a value. Beyond the commonest values, it is taken to be 1. */
    long rowsOf(String value) {
        return repeated.getOrDefault(value, 1L);
    }

    /** Whether {@link #rowsOf} is exact. */
    boolean remembersAll() {
        return counts.distinct() <= MOST_REMEMBERED;
    }

    Column column() {
        return column;
    }

    /** The column's census, less its values. */
    Census counts() {
        return counts;
    }
}
