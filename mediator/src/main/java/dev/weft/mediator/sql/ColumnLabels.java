package dev.weft.mediator.sql;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.weft.adapters.data.Field;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/**
 * Lets columns share a name. Calcite needs the fields of a row to differ, so in a plan each namesake has a mark after
 * its label. The result shows the labels, and a reference to a label that several columns have is ambiguous.
 */
public final class ColumnLabels {
    private static final Pattern MARK = Pattern.compile("\0namesake\\d+");

    private ColumnLabels() {}

    /** What a user sees of a field's name, or of a message that has such names in it. */
    public static String label(String name) {
        return name.indexOf('\0') < 0 ? name : MARK.matcher(name).replaceAll("");
    }

    /** Different names for fields with these labels. */
    static List<String> names(List<String> labels) {
        Multiset<String> uses = HashMultiset.create(labels);
        return IntStream.range(0, labels.size())
                .mapToObj(i -> uses.count(labels.get(i)) > 1 ? labels.get(i) + "\0namesake" + i : labels.get(i))
                .toList();
    }

    /** The labels of a plan's columns. */
    public static List<String> labels(RelNode plan) {
        return plan.getRowType().getFieldNames().stream()
                .map(ColumnLabels::label)
                .toList();
    }

    /** The same fields, under their labels. */
    public static List<Field> labelled(List<Field> fields) {
        return fields.stream()
                .map(field -> new Field(label(field.name()), field.type()))
                .toList();
    }
}
