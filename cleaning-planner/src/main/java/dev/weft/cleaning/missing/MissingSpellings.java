package dev.weft.cleaning.missing;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.algebra.Scalars.isAmong;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Sets;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * One column's ways to write "missing". NULL and blank text always are.
 *
 * @param words in lower case. They count in any case, and with spaces around them.
 * @param real the exact spellings of those words that are values in this column, as {@code NA} is among countries
 */
public record MissingSpellings(Set<String> words, Set<String> real) {
    /** What is trimmed from a value, both here and on the engine. */
    private static final String SPACE = " \t\n\r\u00a0";

    private static final CharMatcher IS_SPACE = CharMatcher.anyOf(SPACE);
    private static final int SAMPLE = 2000;

    private static final Set<String> MARKS =
            Set.of(("n/a|n.a.|n.a|#n/a|null|(null)|<null>|\\n|nan|-|--|---|–|—|?|??|???|(unknown)|undefined|(missing)"
                            + "|(blank)|(empty)|(none)|#value!|#ref!|#div/0!")
                    .split("\\|"));

    /** These can also be true answers. */
    private static final Set<String> WORDS =
            Set.of(("na|nil|none|unknown|unk|not known|not available|not applicable|not specified|not provided"
                            + "|unspecified|missing|empty|no data|tbd|tba")
                    .split("\\|"));

    /** For a value of which nothing else is known. */
    public static final MissingSpellings USUAL = new MissingSpellings(Set.copyOf(Sets.union(MARKS, WORDS)), Set.of());

    /** Whether a text is one of the usual spellings that no one gives as an answer: "N/A", but not "unknown". */
    public static boolean isMark(String value) {
        return MARKS.contains(folded(value));
    }

    /** A text without the spaces around it, of which a no-break space is one. */
    public static String trimmed(String value) {
        return IS_SPACE.trimFrom(value);
    }

    /** Just these, as a user listed them. */
    public static MissingSpellings declared(Collection<String> words) {
        return new MissingSpellings(words.stream().map(MissingSpellings::folded).collect(Collectors.toSet()), Set.of());
    }

    /** The usual ones, less those that fit in with some of a column's values, which are given with their repeats. */
    public static MissingSpellings among(Collection<String> values) {
        List<String> others = values.stream()
                .map(MissingSpellings::trimmed)
                .filter(value -> !USUAL.isMissing(value))
                .toList();
        return new MissingSpellings(USUAL.words, RealWords.among(others));
    }

    /** Those of one field of some rows. It reads no more than the first few thousand values. */
    public static MissingSpellings find(PlanRunner runner, RelNode rows, int field) {
        RelBuilder b = runner.builder().push(rows);
        if (Types.of(b.field(field).getType()).kind() != DataType.Kind.TEXT
                || Types.asMostly(b.field(field).getType()).isPresent()) {
            return USUAL;
        }
        b.project(asText(b.field(field)));
        List<String> passedOver = Stream.concat(Stream.of("", "N/A", "NULL"), RealWords.POSSIBLE.stream())
                .toList();
        b.filter(call("not", isListed(b.field(0), passedOver))).limit(0, SAMPLE);
        return among(runner.run(b.build()).toList().stream()
                .map(row -> String.valueOf(row.get(0)))
                .toList());
    }

    /** What two columns agree on, for a value that may come from either. */
    public MissingSpellings shared(MissingSpellings other) {
        return new MissingSpellings(
                words.stream().filter(other.words::contains).collect(Collectors.toSet()),
                Stream.concat(real.stream(), other.real.stream()).collect(Collectors.toSet()));
    }

    public boolean isMissing(String value) {
        String trimmed = trimmed(value);
        return trimmed.isEmpty() || (words.contains(folded(trimmed)) && !real.contains(trimmed));
    }

    /** Whether a value of any type is missing. The condition is never NULL. */
    public RexNode isMissing(RexNode value) {
        DataType type = Types.of(value.getType());
        List<RexNode> spelt = new ArrayList<>();
        if (type.kind() == DataType.Kind.TEXT) {
            RexNode trimmed = call("btrim", asText(value), Literals.text(SPACE));
            RexNode listed = isListed(
                    call("lower", trimmed),
                    Stream.concat(Stream.of(""), words.stream()).toList());
            spelt.add(real.isEmpty() ? listed : call("and", listed, call("not", isListed(trimmed, real))));
        } else {
            new TreeSet<>(words).forEach(word -> Sentinels.equalTo(value, word).ifPresent(spelt::add));
        }
        spelt.add(0, call("is null", value));
        return call("or", spelt);
    }

    private static RexNode isListed(RexNode text, Collection<String> constants) {
        return isAmong(
                text, new TreeSet<>(constants).stream().map(Literals::text).toList());
    }

    private static String folded(String word) {
        return trimmed(word).toLowerCase(Locale.ROOT);
    }
}
