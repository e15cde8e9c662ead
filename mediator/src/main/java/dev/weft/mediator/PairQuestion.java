package dev.weft.mediator;

import dev.weft.mediator.labels.AskedPair;
import dev.weft.mediator.labels.Pair;
import dev.weft.mediator.labels.SideBySide;
import dev.weft.mediator.matching.OpenMatch;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Whether two rows stand for one thing.
 *
 * @param id says all that was asked, so an answer needs nothing else, and may come at any time
 * @param lines the columns that correspond, and then the others
 */
public record PairQuestion(String id, String leftId, String rightId, List<Line> lines) {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]++");

    /**
     * What both rows say of one thing. A value that is missing has no pieces.
     *
     * @param likeness from 0 to 1, if both have a value
     */
    public record Line(String name, List<Piece> left, List<Piece> right, OptionalDouble likeness) {
        static Line of(String name, String left, String right, OptionalDouble likeness) {
            // An accent may be a character of its own, and looks the same either way.
            String one = Normalizer.normalize(left, Normalizer.Form.NFC);
            String other = Normalizer.normalize(right, Normalizer.Form.NFC);
            return new Line(name, pieces(one, other), pieces(other, one), likeness);
        }
    }

    /** A stretch of a value. It differs if the other row's value lacks its words, case aside. */
    public record Piece(String text, boolean differs) {}

    static PairQuestion of(OpenMatch match, Pair pair) {
        AskedPair asked = AskedPair.of(match.name(), pair, match.rows());
        return new PairQuestion(asked.id(), asked.left().id(), asked.right().id(), lines(match, pair));
    }

    private static List<Line> lines(OpenMatch match, Pair pair) {
        SideBySide layout = match.layout();
        Stream<Line> aligned = match.alignment().evidence(match.rows().corpus(), pair.left(), pair.right()).stream()
                .map(it -> Line.of(
                        it.attribute().name(), it.left().orElse(""), it.right().orElse(""), it.likeness()));
        Stream<Line> alone = layout.unaligned().stream().map(place -> {
            String value = Objects.requireNonNullElse(layout.value(pair, place), "");
            return Line.of(
                    layout.column(place),
                    place.isLeft() ? value : "",
                    place.isLeft() ? "" : value,
                    OptionalDouble.empty());
        });
        return Stream.concat(aligned, alone).toList();
    }

    private static List<Piece> pieces(String value, String other) {
        Set<String> shared =
                WORD.matcher(other).results().map(PairQuestion::plain).collect(Collectors.toSet());
        List<Piece> pieces = new ArrayList<>();
        int end = 0;
        for (MatchResult word : WORD.matcher(value).results().toList()) {
            if (!other.isEmpty() && !shared.contains(plain(word))) {
                String between = value.substring(end, word.start());
                if (end > 0 && between.isBlank()) {
                    pieces.add(new Piece(pieces.remove(pieces.size() - 1).text + between + word.group(), true));
                } else {
                    pieces.add(new Piece(between, false));
                    pieces.add(new Piece(word.group(), true));
                }
                end = word.end();
            }
        }
        pieces.add(new Piece(value.substring(end), false));
        return pieces.stream().filter(piece -> !piece.text.isEmpty()).toList();
    }

    private static String plain(MatchResult word) {
        return word.group().toLowerCase(Locale.ROOT);
    }
}
