package dev.weft.linkage.similar;

import dev.weft.adapters.data.DataType;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.SetSketch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The ways in which the columns of one table may lie in those of another, as far as their profiles tell. */
final class SubsetFit {
    private static final int MOST_CHECKS = 40;
    private static final int ROWS_BEYOND_CHANCE = 10;

    private final TableShapes shapes;
    private final ColumnGroups part;
    private final ColumnGroups whole;
    private final List<List<Integer>> choices = new ArrayList<>();
    private int checks;

    private SubsetFit(TableShapes shapes, ColumnGroups part, ColumnGroups whole) {
        this.shapes = shapes;
        this.part = part;
        this.whole = whole;
    }

    /** Empty if the profiles rule out that the whole holds every row of the part, or if that would mean nothing. */
    static Optional<SubsetFit> of(TableShapes shapes, ColumnGroups part, ColumnGroups whole) {
        if (part.width() > whole.width() || part.table().rows() > whole.table().rows()) {
            return Optional.empty();
        }
        SubsetFit fit = new SubsetFit(shapes, part, whole);
        // From the right, since the leftmost column is often a counter that fits any table.
        for (int column = part.width() - 1; column >= 0; column--) {
            List<Integer> partners = fit.partners(column);
            if (partners.isEmpty()) {
                return Optional.empty();
            }
            fit.choices.add(0, partners);
        }
        return part.structure().equals(whole.structure()) || isBeyondChance(part) ? Optional.of(fit) : Optional.empty();
    }

    /** The numbers from 1 to 5 lie in many tables, and are a copy of none. */
    private static boolean isBeyondChance(ColumnGroups part) {
        List<ColumnProfile> varied = part.table().columns().stream()
                .filter(column -> column.distinct() > 1)
                .toList();
        return varied.stream().anyMatch(Structures::valuesTell)
                || (varied.size() > 1
                        && (part.table().rows() >= ROWS_BEYOND_CHANCE
                                || varied.stream().anyMatch(column -> !SimilarValues.isCounted(column))));
    }

    /**
     * For each column of the part, its partner under which the rows agree. Where columns hold the same values, as two
     * flags do, and the likeliest pairing fails, they are paired and checked one by one.
     *
     * @param agree checks the rows on those columns whose partner is not -1
     */
    Optional<int[]> pairing(Predicate<int[]> agree) {
        int[] order = IntStream.range(0, part.width())
                .boxed()
                .sorted(Comparator.comparingInt(column -> choices.get(column).size()))
                .mapToInt(column -> column)
                .toArray();
        int[] partners = new int[part.width()];
        Arrays.fill(partners, -1);
        int[] likeliest = partners.clone();
        for (int column : order) {
            likeliest[column] = free(column, likeliest).findFirst().orElse(-1);
        }
        if (IntStream.of(likeliest).allMatch(partner -> partner >= 0) && agree.test(likeliest)) {
            return Optional.of(likeliest);
        }
        // Namesakes that differ are a changed table, and not a renamed one.
        boolean worthTrying = choices.stream().anyMatch(choice -> choice.size() > 1)
                && !part.structure().equals(whole.structure());
        return worthTrying && extend(order, 0, partners, agree) ? Optional.of(partners) : Optional.empty();
    }

    private boolean extend(int[] order, int done, int[] partners, Predicate<int[]> agree) {
        if (done == order.length) {
            return true;
        }
        int column = order[done];
        boolean nextIsForced =
                done + 1 < order.length && choices.get(order[done + 1]).size() == 1;
        for (int partner : free(column, partners).toArray()) {
            partners[column] = partner;
            if ((nextIsForced || (checks++ < MOST_CHECKS && agree.test(partners)))
                    && extend(order, done + 1, partners, agree)) {
                return true;
            }
            partners[column] = -1;
        }
        return false;
    }

    private IntStream free(int column, int[] partners) {
        return choices.get(column).stream()
                .mapToInt(partner -> partner)
                .filter(partner -> IntStream.of(partners).noneMatch(taken -> taken == partner));
    }

    /** The likeliest first: the namesake, then the one with most alike values, then the nearest in position. */
    private List<Integer> partners(int column) {
        List<Integer> partners = new ArrayList<>();
        for (int partner = 0; partner < whole.width(); partner++) {
            if (mayLieIn(column, partner)) {
                partners.add(partner);
            }
        }
        partners.sort(Comparator.comparing((Integer partner) -> part.names()[column] != whole.names()[partner])
                .thenComparingDouble(partner -> -shapes.values.score(part.values()[column], whole.values()[partner]))
                .thenComparingInt(partner -> Math.abs(partner - column)));
        return partners;
    }

    private boolean mayLieIn(int column, int partner) {
        ColumnProfile inner = part.column(column);
        ColumnProfile outer = whole.column(partner);
        if (inner.values() > outer.values() || inner.nulls() > outer.nulls()) {
            return false;
        }
        if (inner.values() == 0) {
            return true;
        }
        if (isRespeltIn(inner.type(), outer.type()) || isRespeltIn(outer.type(), inner.type())) {
            return inner.distinct() <= outer.distinct();
        }
        SetSketch values = inner.sketch();
        int seen = 0;
        for (; seen < values.size() && values.hashAt(seen) <= outer.sketch().limit(); seen++) {
            if (values.rowsAt(seen) > outer.sketch().rowsOf(values.hashAt(seen))) {
                return false;
            }
        }
        return seen > 0
                || part.names()[column] == whole.names()[partner]
                || shapes.values.score(part.values()[column], whole.values()[partner]) > 0;
    }

    /** Whether a store may keep the one type as the other, whose values then hash differently. */
    private static boolean isRespeltIn(DataType type, DataType other) {
        return (type.isTemporal() && other.isTemporal() && type.kind() != other.kind())
                || (type.kind() == DataType.Kind.BOOLEAN && other.isInteger());
    }
}
