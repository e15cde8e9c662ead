package dev.weft.mediator.labels;

import dev.weft.adapters.wording.FreeName;
import dev.weft.cleaning.entity.compare.Alignment;
import dev.weft.cleaning.entity.compare.Attribute;
import dev.weft.cleaning.entity.data.Corpus;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays out the two rows of a pair, with the columns that correspond next to each other, and the others after them. */
public final class SideBySide {

    private final MatchRows rows;
    private final Alignment alignment;
    private final Set<Place> places = new LinkedHashSet<>();

    /** A column of the left row or of the right. */
    public record Place(boolean isLeft, int column) {}

    public SideBySide(MatchRows rows, Alignment alignment) {
        this.rows = rows;
        this.alignment = alignment;
        for (Attribute attribute : alignment.attributes()) {
            attribute.left().forEach(column -> places.add(new Place(true, column)));
            attribute.right().forEach(column -> places.add(new Place(false, column)));
        }
        places.addAll(unaligned());
    }

    MatchRows rows() {
        return rows;
    }

    /** The columns that have no partner. */
    public List<Place> unaligned() {
        List<Place> alone = new ArrayList<>();
        for (boolean isLeft : List.of(true, false)) {
            IntStream.range(0, input(isLeft).columns().size())
                    .filter(column -> alignment.attributes().stream()
                            .noneMatch(attribute -> (isLeft ? attribute.left() : attribute.right()).contains(column)))
                    .forEach(column -> alone.add(new Place(isLeft, column)));
        }
        return alone;
    }

    public String column(Place place) {
        return input(place.isLeft).columns().get(place.column).name();
    }

    public @Nullable String value(Pair pair, Place place) {
        return rows.corpus().value(place.isLeft ? pair.left() : pair.right(), place.column);
    }

    /** As {@code left_COLUMN} and {@code right_COLUMN}. A name that is taken gets a number. */
    public List<String> names() {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        taken.addAll(PairIds.NAMES);
        List<String> names = new ArrayList<>();
        for (Place place : places) {
            String plain = (place.isLeft ? "left_" : "right_") + column(place).strip();
            names.add(FreeName.of(plain, taken::add));
        }
        return names;
    }

    public List<@Nullable String> values(Pair pair) {
        List<@Nullable String> values = new ArrayList<>();
        places.forEach(place -> values.add(value(pair, place)));
        return values;
    }

    private Corpus.Input input(boolean isLeft) {
        List<Corpus.Input> inputs = rows.corpus().inputs();
        return inputs.get(isLeft ? 0 : inputs.size() - 1);
    }
}
