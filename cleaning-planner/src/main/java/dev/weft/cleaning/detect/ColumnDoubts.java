package dev.weft.cleaning.detect;

import dev.weft.adapters.source.Column;
import dev.weft.cleaning.count.Census;
import dev.weft.cleaning.missing.MissingSpellings;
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
            new Numerals(),
            new Abbreviations(),
            new Capitals(),
            new Typos(),
            new WordTypos());

    private static final int MOST_REMEMBERED = 20_000;

    /** From this many suspects a row, a table counts as damaged. */
    private static final double DAMAGED = 0.01;

    private final Column column;
    private final Census counts;
    private final Map<@Nullable String, List<Finding>> findings = new HashMap<>();
    private final Map<String, Long> repeated = new HashMap<>();

    private final double suspects;

    /** @param declared the column's spellings of "missing", if the user has listed them */
    public ColumnDoubts(Subject subject, @Nullable MissingSpellings declared) {
        column = subject.column();
        counts = subject.census().keeping(value -> false);
        subject.values().stream()
                .filter(value -> value.rows() > 1)
                .limit(MOST_REMEMBERED)
                .forEach(value -> repeated.put(value.text(), value.rows()));

        Map<String, Finding> placeholders = new MissingValues(declared).detect(subject);
        placeholders.forEach(this::add);
        Subject rest = subject.without(placeholders.keySet());
        Map<String, Finding> notations = new Notations().detect(rest);
        notations.forEach(this::add);
        // A slip in a unit would otherwise be mended to a commoner value whose notation is in doubt too.
        DETECTORS.forEach(detector -> detector.detect(rest).forEach((value, finding) -> {
            Finding notation = notations.get(value);
            boolean isUnsure = notation != null && finding.kind() == Finding.Kind.TYPO && !Notations.isSure(notation);
            add(value, isUnsure ? new Finding(finding.kind(), finding.error(), finding.why()) : finding);
        }));
        suspects = Census.weight(subject.values().stream()
                .filter(value -> isSuspect(value.text()))
                .toList());
    }

    /** Doubts the NULLs of a table's nearly full columns. */
    public static void doubtGaps(List<ColumnDoubts> columns) {
        double suspects = columns.stream().mapToDouble(it -> it.suspects).sum();
        for (ColumnDoubts column : columns) {
            boolean isDamaged = suspects >= Math.max(2, DAMAGED * column.counts.rows());
            MissingValues.ofNull(column.counts, isDamaged).ifPresent(finding -> column.add(null, finding));
        }
    }

    /** Adds a finding for every cell that holds this value. */
    void add(@Nullable String value, Finding finding) {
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

    /** Whether a value is more likely wrong than right. */
    boolean isSuspect(@Nullable String value) {
        return error(value) > 0.5;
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
