package dev.weft.linkage.link;

import com.google.common.primitives.Doubles;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.profile.TableProfile;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Describes a candidate by its {@link Features}. It weighs nothing: that is the {@link LinkScorer}'s job. */
final class FeatureExtractor {
    private record Range(double min, double max) {
        static Optional<Range> of(ColumnProfile column) {
            Double min = Doubles.tryParse(String.valueOf(column.min()));
            Double max = Doubles.tryParse(String.valueOf(column.max()));
            return min == null || max == null
                    ? Optional.empty()
                    : Optional.of(new Range(Math.min(min, max), Math.max(min, max)));
        }

        double width() {
            return max - min + 1;
        }
    }

    private FeatureExtractor() {}

    /** The features that a candidate would have at best, to tell whether it is worth measuring. */
    static Features atBest(Candidate candidate) {
        long values = candidate.isCompound()
                ? candidate.from().rows()
                : candidate.columns().get(0).distinct();
        return of(candidate, new Overlap(1, 1, values, values, 1)).among(false, true);
    }

    static Features of(Candidate candidate, Overlap overlap) {
        TableProfile from = candidate.from();
        TableProfile to = candidate.to();
        ColumnProfile first = candidate.columns().get(0);
        double keyRank = keyRank(to, candidate.key());
        double weakestPart = weakestPart(candidate);
        boolean hasRoots = first.nulls() > 0 && first.nulls() <= first.values();
        return new Features(
                overlap.inclusion(),
                Math.min(1, (double) overlap.matchedValues() / Math.max(1, to.rows())),
                name(candidate, keyRank) * weakestPart,
                mean(candidate, (column, key) -> NameMatch.asReference(column.name())),
                perPart(candidate, FeatureExtractor::rarity).max().orElse(0) * weakestPart,
                mean(candidate, FeatureExtractor::rangeFit),
                keyRank,
                flag(!candidate.isCompound() && isOwnKey(from, first)),
                flag(candidate.isWithinOneTable() && hasRoots),
                flag(from.name().source().equals(to.name().source())),
                0,
                0);
    }

    /** Any small number completes a compound key by chance, so each part needs a fitting name or rare values. */
    private static double weakestPart(Candidate candidate) {
        String table = candidate.to().name().table();
        return candidate.isCompound()
                ? perPart(
                                candidate,
                                (column, key) -> Math.max(
                                        NameMatch.ofPart(column.name(), table, key.name()), rarity(column, key)))
                        .min()
                        .orElse(0)
                : 1;
    }

    private static double name(Candidate candidate, double keyRank) {
        String table = candidate.to().name().table();
        if (candidate.isCompound()) {
            return mean(candidate, (column, key) -> NameMatch.ofPart(column.name(), table, key.name()));
        }
        String column = candidate.columns().get(0).name();
        if (NameMatch.subject(column).isEmpty()) {
            // A bare id is about its own table, which may extend the other: customer_details.id, customers.id.
            return candidate.isWithinOneTable()
                    ? 0
                    : NameMatch.of(candidate.from().name().table() + " id", table);
        }
        // Any two tables may have a column called name; only a key's name is a sign.
        double byKey = NameMatch.of(column, candidate.key().get(0).name()) * (0.3 + 0.5 * keyRank);
        return Math.max(NameMatch.of(column, table), byKey);
    }

    private static double keyRank(TableProfile table, List<ColumnProfile> key) {
        List<String> names = key.stream().map(ColumnProfile::name).toList();
        if (names.equals(table.primaryKey())) {
            return 1;
        }
        if (key.size() > 1) {
            return table.columns().stream()
                            .map(ColumnProfile::name)
                            .filter(name -> !name.equals("_id"))
                            .limit(key.size())
                            .allMatch(names::contains)
                    ? 1
                    : 0.3;
        }
        ColumnProfile column = key.get(0);
        boolean identifier = column.role() == Role.IDENTIFIER || NameMatch.soundsLikeReference(column.name());
        if (Targets.isLeftmost(table, column) || (identifier && isNamedAfter(table, column))) {
            return identifier || column.isUnique() ? 1 : 0.5;
        }
        return identifier ? 0.5 : 0;
    }

    private static boolean isOwnKey(TableProfile table, ColumnProfile column) {
        return (double) column.distinct() >= 0.9 * (double) table.rows()
                && (isNamedAfter(table, column)
                        || (Targets.isLeftmost(table, column)
                                && !NameMatch.soundsLikeReference(column.name())
                                && column.valueType().isNumber()));
    }

    /** Whether a column is called just {@code id} or the like, or after its own table. */
    private static boolean isNamedAfter(TableProfile table, ColumnProfile column) {
        List<String> subject = NameMatch.subject(column.name());
        List<String> own = NameMatch.subject(table.name().table());
        return subject.isEmpty()
                || subject.equals(List.of("name"))
                || NameMatch.of(column.name(), table.name().table()) >= 0.7
                || (own.size() > 1 && subject.equals(own.subList(own.size() - 1, own.size())));
    }

    private static double rarity(ColumnProfile column, ColumnProfile key) {
        double evidence = saturating(column.distinct() + 1, 6);
        if (key.valueType().isTemporal()) {
            return 0.2 * evidence;
        }
        return evidence
                * Range.of(key)
                        .map(range -> Math.max(
                                1 - Math.min(1, (double) key.distinct() / range.width()),
                                // Counters start near 1, where all small numbers are.
                                0.6 * saturating((long) Math.max(1, range.min() / 10), 100)))
                        .orElse(1.0);
    }

    private static double rangeFit(ColumnProfile column, ColumnProfile key) {
        return Range.of(column)
                .flatMap(own -> Range.of(key).map(other -> {
                    double shared = Math.min(own.max(), other.max()) - Math.max(own.min(), other.min()) + 1;
                    return Math.max(0, shared) / Math.max(own.width(), other.width());
                }))
                .filter(Double::isFinite)
                .map(fit -> fit * saturating(column.distinct(), 100))
                .orElse(0.0);
    }

    /** Grows with the logarithm of a count, from 0 at one to 1 at {@code plenty}. */
    private static double saturating(long count, int plenty) {
        return Math.min(1, Math.log((double) Math.max(1, count)) / Math.log(plenty));
    }

    private static double mean(Candidate candidate, ToDoubleBiFunction<ColumnProfile, ColumnProfile> feature) {
        return perPart(candidate, feature).average().orElse(0);
    }

    private static DoubleStream perPart(Candidate candidate, ToDoubleBiFunction<ColumnProfile, ColumnProfile> feature) {
        return IntStream.range(0, candidate.key().size())
                .mapToDouble(at -> feature.applyAsDouble(
                        candidate.columns().get(at), candidate.key().get(at)));
    }

    private static double flag(boolean holds) {
        return holds ? 1 : 0;
    }
}
