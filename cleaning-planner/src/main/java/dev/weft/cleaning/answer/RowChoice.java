package dev.weft.cleaning.answer;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.FALSE;
import static dev.weft.cleaning.algebra.Scalars.TRUE;
import static dev.weft.cleaning.algebra.Scalars.isAmong;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.key.RowKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A condition that a store can test, and that some known rows meet: a column holds one of a few values. Other rows may
 * meet it too.
 *
 * @param values by column, as text; no column stands for all rows
 */
public record RowChoice(Map<String, Set<@Nullable String>> values) {
    static final RowChoice ALL = new RowChoice(Map.of());

    /** A longer list costs a store more than it saves. */
    public static final int MOST_VALUES = 10_000;

    /** The rows of these names. */
    public static RowChoice named(RowKey key, Collection<String> rows) {
        Set<@Nullable String> firstParts = new LinkedHashSet<>();
        rows.forEach(row -> firstParts.add(key.firstPart(row)));
        return key.isFingerprint() ? ALL : of(Map.of(key.columns().get(0), firstParts));
    }

    /** The rows of these cells. A fingerprint is nothing that a store knows, so there it goes by the cells' values. */
    static RowChoice holding(RowKey key, List<CellAnswer> cells) {
        if (!key.isFingerprint()) {
            return named(key, cells.stream().map(CellAnswer::row).toList());
        }
        Map<String, Set<@Nullable String>> values = new LinkedHashMap<>();
        cells.forEach(cell -> values.computeIfAbsent(cell.column(), unused -> new LinkedHashSet<>())
                .add(cell.was()));
        return of(values);
    }

    /** The rows in which these cells' old values stand, however the table's format spells them. */
    static RowChoice spelling(List<CellAnswer> cells) {
        Map<String, Set<@Nullable String>> values = new LinkedHashMap<>();
        for (CellAnswer cell : cells) {
            Set<@Nullable String> texts = values.computeIfAbsent(cell.column(), unused -> new LinkedHashSet<>());
            String portable = Portable.text(cell.was());
            texts.add(cell.was());
            texts.add(portable);
            texts.add(
                    portable == null ? "" : portable.equals("1") ? "true" : portable.equals("0") ? "false" : portable);
        }
        return of(values);
    }

    /** The rows in which a column holds one of its values, or all if those are too many. */
    public static RowChoice of(Map<String, Set<@Nullable String>> values) {
        return values.values().stream().mapToInt(Set::size).sum() > MOST_VALUES ? ALL : new RowChoice(values);
    }

    public boolean isAll() {
        return values.isEmpty();
    }

    /** The condition on the table's stored rows, which are on top of the builder. */
    public RexNode chosen(RelBuilder b) {
        List<RexNode> cases = new ArrayList<>();
        values.forEach((column, texts) -> {
            cases.add(among(b.field(column), texts));
            if (texts.contains(null)) {
                cases.add(b.isNull(b.field(column)));
            }
        });
        return isAll() ? TRUE : b.or(cases);
    }

    /** The condition that just the other rows meet. */
    public RexNode others(RelBuilder b) {
        List<RexNode> tests = new ArrayList<>();
        values.forEach((column, texts) -> {
            RexNode other = call("not", among(b.field(column), texts));
            tests.add(
                    texts.contains(null)
                            ? b.and(b.isNotNull(b.field(column)), other)
                            : b.or(b.isNull(b.field(column)), other));
        });
        return isAll() ? FALSE : b.and(tests);
    }

    private static RexNode among(RexNode cell, Set<@Nullable String> texts) {
        DataType stored = Types.of(cell.getType());
        DataType type = stored.isInteger() || stored.isTemporal() || stored.kind() == DataType.Kind.DECIMAL
                ? stored
                : DataType.TEXT;
        return isAmong(
                Expressions.cast(cell, type),
                texts.stream()
                        .map(text -> Expressions.tryCast(Literals.of(text, DataType.TEXT), type))
                        .filter(value -> Literals.valueIfConstant(value) != null)
                        .toList());
    }
}
