package dev.weft.linkage.link.candidate;

import dev.weft.linkage.link.name.NameWords;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.ValueCount;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One column beside one column of a key, judged from their profiles alone.
 *
 * @param inclusion the share of rows that seem to find their key; where the sketches show little, it errs upward
 * @param values how many distinct values seem to
 */
record Pairing(Site from, Site to, double inclusion, long values) {
    /** A sample this small may hold nothing but a few stray values. */
    private static final int FORGIVEN_VALUES = 2;

    private static final int TELLING_SAMPLE = 16;

    static Pairing of(Site from, Site to) {
        ColumnProfile column = from.column();
        SetSketch sample = column.sketch();
        SetSketch key = to.column().sketch();
        long limit = Math.min(sample.limit(), key.limit());
        boolean exact = sample.isComplete() && key.isComplete();

        // Rare misspellings can fill the sample while a few frequent values, which it missed, hold nearly all rows.
        Set<Long> frequent = new HashSet<>();
        long missedOften = 0;
        for (ValueCount value : exact ? List.<ValueCount>of() : column.frequent()) {
            long hash = SetSketch.hash(value.value());
            if (value.rows() > 1) {
                frequent.add(hash);
                missedOften += hash <= key.limit() && key.rowsOf(hash) == 0 ? value.rows() : 0;
            }
        }
        int seen = 0;
        int matched = 0;
        long missedRows = 0;
        for (int other = 0; seen < sample.size() && sample.hashAt(seen) <= limit; seen++) {
            long hash = sample.hashAt(seen);
            while (other < key.size() && key.hashAt(other) < hash) {
                other++;
            }
            if (other < key.size() && key.hashAt(other) == hash) {
                matched++;
            } else if (exact || !frequent.contains(hash)) {
                missedRows += sample.rowsAt(seen);
            }
        }
        if (exact) {
            return new Pairing(from, to, 1 - (double) missedRows / (double) column.values(), matched);
        }
        double doubted = seen == matched ? 0 : Math.max(0, 1 - (double) FORGIVEN_VALUES / (seen - matched));
        double scale = (double) column.distinct() / Math.max(1, seen);
        double missed = (double) (missedOften + missedRows) + doubted * (scale - 1) * (double) missedRows;
        long values = seen < TELLING_SAMPLE ? column.distinct() : Math.round(scale * matched);
        return new Pairing(
                from,
                to,
                Math.max(0, 1 - missed / (double) column.values()),
                Math.min(Math.max(1, values), to.column().distinct()));
    }

    boolean isWithinOneTable() {
        return from.table().name().equals(to.table().name());
    }

    /** How far the column is named after the key's table. */
    double byTable() {
        if (!from.name().isBare()) {
            double inModule =
                    isWithinOneTable() ? 0 : from.name().mentions(to.tableName().seenFrom(from.tableName()));
            return Math.max(from.name().mentions(to.tableName()), 0.95 * inModule);
        }
        // A bare id is about its own table, which may extend the other: customer_details.id, customers.id.
        NameWords own = from.tableName();
        boolean isLonger = own.whole().length() > to.tableName().whole().length();
        return isLonger ? 0.8 * own.asIdentifier().mentions(to.tableName()) : 0;
    }

    /** How far it is named after a key of one column, or after its table. */
    double name() {
        // Any two tables may have a column called name; only a key's name is a sign.
        return Math.max(byTable(), from.name().mentions(to.name()) * (0.3 + 0.5 * to.keyRank()));
    }

    /** For one column of a compound key, where even a bare {@code code} on both sides is a sign. */
    double nameAsPart() {
        NameWords name = from.name();
        if (name.words().equals(to.name().words()) && !name.isOpaque()) {
            return 1;
        }
        return name.isBare()
                ? to.name().mentions(from.tableName())
                : Math.max(name.mentions(to.tableName()), name.mentions(to.name()));
    }

    /** Whether both are unique text of one name, though the second is not what its table is known by. */
    boolean isNamesake() {
        return from.isNearlyUnique()
                && to.keyRank() < 1
                && to.range().isEmpty()
                && !from.name().isOpaque()
                && from.name().words().equals(to.name().words());
    }

    /** Whether the column names a role that the key's table can fill. */
    boolean fitsRole() {
        return (from.name().isRole() && to.tableName().isOfPeople())
                || (from.name().isRelative() && isWithinOneTable());
    }

    /** How unlikely the values are to lie in the key by chance. */
    double rarity() {
        double evidence = saturating(values + 1, 6);
        if (to.column().valueType().isTemporal()) {
            return 0.2 * evidence;
        }
        return evidence
                * to.range()
                        .map(range -> Math.max(
                                1 - Math.min(1, (double) to.column().distinct() / range.width()),
                                // Counters start near 1, where all small numbers are.
                                0.6 * saturating((long) Math.max(1, range.min() / 10), 100)))
                        .orElse(1.0);
    }

    /** Grows with the logarithm of a count, from 0 at one to 1 at {@code plenty}. */
    static double saturating(long count, int plenty) {
        return Math.min(1, Math.log((double) Math.max(1, count)) / Math.log(plenty));
    }
}
