package dev.weft.cleaning.key;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.text;
import static dev.weft.cleaning.algebra.Scalars.asText;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.commons.lang3.StringUtils;

/**
 * What tells the rows of a table apart. A key of one column is written as its value, and one of several as their values
 * with {@code |} between them. A fingerprint is followed by {@code #} and a number that tells identical rows apart.
 *
 * @param columns the key's columns; none for a fingerprint, which covers all that the table has
 */
public record RowKey(Origin origin, List<String> columns) {
    public static final RowKey FINGERPRINT = new RowKey(Origin.FINGERPRINT, List.of());

    private static final Pattern FIRST_PART = Pattern.compile("(?s)(?:[^|\\\\]++|\\\\.)*+");

    /** Where a key comes from, in order of preference. */
    public enum Origin {
        DECLARED,
        CONFIGURED,
        DISCOVERED,
        FINGERPRINT;

        public static Origin of(String name) {
            return valueOf(name.toUpperCase(Locale.ROOT));
        }

        /** The name that is shown, and stored in the history. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean isFingerprint() {
        return origin == Origin.FINGERPRINT;
    }

    /** The values that identify a row of the table on top of the builder. They stay plain columns where they can. */
    public List<RexNode> parts(RelBuilder table) {
        if (isFingerprint()) {
            return List.of(call("fingerprint", table.fields().toArray(RexNode[]::new)));
        }
        return columns.stream().<RexNode>map(table::field).toList();
    }

    /** The {@link #parts} as one text, which is NULL if any of them is. */
    public static RexNode written(List<RexNode> parts) {
        if (parts.size() == 1) {
            return asText(parts.get(0));
        }
        return parts.stream()
                .map(RowKey::escaped)
                .reduce((left, right) -> call("||", call("||", left, text("|")), right))
                .orElseThrow();
    }

    /** A value as text that can stand between {@code |} signs. Stored keys are made of it, so it must never change. */
    public static RexNode escaped(RexNode part) {
        RexNode backslashes = call("replace", asText(part), text("\\"), text("\\\\"));
        return call("replace", backslashes, text("|"), text("\\|"));
    }

    /** What {@link #written} gives for parts that are text already. */
    public static String name(List<String> parts) {
        return parts.size() == 1
                ? parts.get(0)
                : parts.stream()
                        .map(part -> part.replace("\\", "\\\\").replace("|", "\\|"))
                        .collect(Collectors.joining("|"));
    }

    /** The value of the key's first column in the row of this name. */
    public String firstPart(String row) {
        Matcher first = FIRST_PART.matcher(row);
        return columns.size() > 1 && first.lookingAt() ? first.group().replaceAll("(?s)\\\\(.)", "$1") : row;
    }

    public static String withOccurrence(String fingerprint, long occurrence) {
        return fingerprint + "#" + occurrence;
    }

    public static RexNode withOccurrence(RexNode fingerprint, RexNode occurrence) {
        return call("||", call("||", fingerprint, text("#")), asText(occurrence));
    }

    /** A row's name as {@link #written} gives it. */
    public String withoutOccurrence(String row) {
        return isFingerprint() ? StringUtils.substringBefore(row, "#") : row;
    }

    /** Which of some identical rows a name means, from 1. */
    public long occurrence(String row) {
        return isFingerprint() ? Long.parseLong(StringUtils.substringAfter(row, "#")) : 1;
    }
}
