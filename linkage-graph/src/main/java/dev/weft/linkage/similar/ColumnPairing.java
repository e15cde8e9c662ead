package dev.weft.linkage.similar;

import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.profile.Share;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.profile.Typing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which columns of two tables play the same part. To the likeness of names and values, which links go by, it adds that
 * of types and forms: two tables of one kind may share neither a name nor a value.
 *
 * @param score from 0 to 1: the share of both tables' columns that are paired, each counted by how alike it is
 */
public record ColumnPairing(TableProfile from, TableProfile to, List<Pair> pairs, double score) {
    /** Two columns, and the sign that speaks for them most, such as "values". */
    public record Pair(ColumnProfile from, ColumnProfile to, double score, String by) {}

    /** Each is what the one sign is worth at best. Forms alone barely make a pair. */
    private static final double NAME = 0.7;

    private static final double VALUES = 0.9;
    private static final double VALUES_BY_CHANCE = 0.3;
    private static final double SEMANTIC_TYPE = 0.8;
    private static final double WORDS = 0.6;
    private static final double KEY = 0.4;
    private static final double FORM = 0.4;
    private static final double LEAST_PAIR = 0.3;

    /** Nearly every table has an identifier, so a pair of them says little. */
    private static final double WEIGHT_OF_IDENTIFIER = 0.3;

    public static ColumnPairing of(TableProfile from, TableProfile to) {
        List<Pair> pairs = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        Set<String> given = new HashSet<>();
        List<Pair> candidates = from.columns().stream()
                .flatMap(one -> to.columns().stream()
                        .map(other -> pair(one, other, isNumbering(one, from) && isNumbering(other, to))))
                .filter(pair -> from.name().equals(to.name())
                        ? pair.from().name().equals(pair.to().name())
                        : pair.score() >= LEAST_PAIR)
                .sorted(Comparator.comparingDouble(pair -> -pair.score()))
                .toList();
        for (Pair pair : candidates) {
            if (!given.contains(pair.from().name()) && taken.add(pair.to().name())) {
                given.add(pair.from().name());
                pairs.add(pair);
            }
        }
        pairs.sort(Comparator.comparingInt(pair -> from.columns().indexOf(pair.from())));
        double paired = pairs.stream()
                .mapToDouble(pair -> pair.score() * (weight(pair.from()) + weight(pair.to())))
                .sum();
        double all = Stream.concat(from.columns().stream(), to.columns().stream())
                .mapToDouble(ColumnPairing::weight)
                .sum();
        return new ColumnPairing(from, to, pairs, from.name().equals(to.name()) ? 1 : all == 0 ? 0 : paired / all);
    }

    public boolean isOfOneTable() {
        return from.name().equals(to.name());
    }

    /** Whether a column is the first that tells its table's rows apart by a number or a code. */
    private static boolean isNumbering(ColumnProfile column, TableProfile table) {
        return column.isUnique()
                && table.columns().stream()
                        .filter(it -> it.isUnique()
                                && it.typing() == null
                                && (it.role() == Role.IDENTIFIER
                                        || it.valueType().isInteger()))
                        .findFirst()
                        .filter(first -> first.name().equals(column.name()))
                        .isPresent();
    }

    private static double weight(ColumnProfile column) {
        return column.role() == Role.IDENTIFIER && column.typing() == null ? WEIGHT_OF_IDENTIFIER : 1;
    }

    /** The signs count as independent chances. */
    private static Pair pair(ColumnProfile one, ColumnProfile other, boolean areKeys) {
        Typing type = one.typing();
        Typing otherType = other.typing();
        boolean areTyped = type != null && otherType != null;
        boolean isSameType = type != null && otherType != null && type.family().equals(otherType.family());

        List<Share> signs = List.of(
                new Share("name", NAME * SimilarNames.score(one.name(), other.name())),
                new Share(
                        "values",
                        (SimilarValues.isCounted(one) ? VALUES_BY_CHANCE : VALUES) * SimilarValues.score(one, other)),
                new Share("key", areKeys ? KEY : 0),
                new Share("type", isSameType ? SEMANTIC_TYPE : 0),
                new Share(
                        "words",
                        WORDS
                                * overlap(
                                        one.distribution().words(),
                                        other.distribution().words())),
                new Share("form", one.isOfSameKind(other) && (isSameType || !areTyped) ? FORM * form(one, other) : 0));
        double unlike = signs.stream().mapToDouble(sign -> 1 - sign.share()).reduce(1, (a, b) -> a * b);
        String by = signs.stream()
                .max(Comparator.comparingDouble(Share::share))
                .orElseThrow()
                .text();
        return new Pair(one, other, 1 - unlike, by);
    }

    /** The same role, the same shapes of values, and about the same length. */
    private static double form(ColumnProfile one, ColumnProfile other) {
        double length = one.distribution().lengths().mean();
        double otherLength = other.distribution().lengths().mean();
        if (length == 0 || otherLength == 0) {
            return 0;
        }
        double shapes = one.valueType().isTemporal()
                ? 1
                : overlap(one.distribution().patterns(), other.distribution().patterns());
        return ((one.role() == other.role() ? 1 : 0)
                        + shapes
                        + Math.min(length, otherLength) / Math.max(length, otherLength))
                / 3;
    }

    private static double overlap(List<Share> some, List<Share> others) {
        double shared = some.stream()
                .flatMapToDouble(one -> others.stream()
                        .filter(other -> other.text().equals(one.text()))
                        .mapToDouble(other -> Math.min(one.share(), other.share())))
                .sum();
        return Math.min(1, shared);
    }
}
