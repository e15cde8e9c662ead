package dev.weft.cleaning.learn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Another column in which a cell's right value tends to stand, alone or as a part: a state that slipped into the city,
 * or two fields that changed places.
 *
 * @param chance that a cell is wrong where the other column offers a value
 */
record Donor(int column, Edit part, ColumnCounts receiver, double chance) {
    private static final Edit WHOLE = new Edit.Strip(List.of(), List.of(), true);
    private static final int MOST_TRIED = 50;

    static Optional<Donor> learn(Study study, int column) {
        ColumnCounts receiver = study.vocabulary(column);
        List<Row> rows = study.answeredIn(column);
        Set<Donor> candidates = new LinkedHashSet<>();
        for (Row row : rows) {
            String value = row.value(column);
            for (int other = 0; other < study.columns() && value != null; other++) {
                String source = row.stored(other);
                if (other != column && source != null && source.contains(value) && !value.equals(row.stored(column))) {
                    for (Edit part : parts(source, value)) {
                        candidates.add(new Donor(other, part, receiver, 0));
                    }
                }
            }
        }
        return candidates.stream()
                .limit(MOST_TRIED)
                .map(donor -> donor.triedOn(rows, column))
                .filter(donor -> donor.chance() > 0)
                .max(Comparator.comparingDouble(Donor::chance));
    }

    private static List<Edit> parts(String source, String value) {
        List<Edit> parts = new ArrayList<>();
        if (source.equals(value)) {
            parts.add(WHOLE);
        } else if (!value.isEmpty()) {
            List<String> kinds = ValueShape.kinds(ValueShape.tokens(value));
            parts.addAll(List.of(new Edit.Keep(kinds, true), new Edit.Keep(kinds, false)));
        }
        return parts;
    }

    private Donor triedOn(List<Row> rows, int receiving) {
        double odds = 0.005;
        int hits = 0;
        int misses = 0;
        for (Row row : rows) {
            String offer = offer(row.stored(receiving), row.stored(column));
            if (offer != null && offer.equals(row.value(receiving))) {
                // Two columns can hold the same common value by chance.
                double byChance = part.equals(WHOLE) ? receiver.share(offer) : 0;
                odds *= hits++ < 20 ? 1 / Math.max(0.025, byChance) : 1;
            } else if (offer != null) {
                odds *= 0.1;
                misses++;
            }
        }
        return new Donor(
                column, part, receiver, hits == 0 ? 0 : Opinion.chance(odds) * (hits + 0.97) / (hits + misses + 1));
    }

    /** Only a cell that is empty, or far less at home in its column than the offer, is offered a value. */
    private @Nullable String offer(@Nullable String value, @Nullable String source) {
        if (source == null || source.length() > Edits.LONGEST) {
            return null;
        }
        String offer = part.apply(source, receiver);
        boolean found = part.equals(WHOLE) || !offer.equals(source);
        boolean fitsBetter = value == null
                || receiver.count(offer) > 3 * Math.max(1, receiver.count(value))
                || receiver.ratio(ValueShape.of(offer), ValueShape.of(value)) > 3;
        return found && fitsBetter && !Objects.equals(offer, value) ? offer : null;
    }

    Opinion judge(@Nullable String value, @Nullable String source, String name) {
        String offer = offer(value, source);
        return offer == null
                ? Opinion.NONE
                : new Opinion(chance, "its value seems to stand in " + name + ", as in corrected rows", offer, chance);
    }
}
