package dev.weft.index;

import dev.weft.linkage.profile.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.core.FlattenGraphFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.PatternKeywordMarkerFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionLengthAttribute;

/**
 * Cuts names, values and searches into the same words: in lower case, without accents, and singular. A compound such
 * as {@code unit_price} or {@code McDonald} gives its parts and their whole.
 */
final class Words extends Analyzer {
    static final Words INSTANCE = new Words();

    private static final Pattern ACCENT = Pattern.compile("\\p{InCombiningDiacriticalMarks}");
    private static final Pattern NUMBER = Pattern.compile("[\\d.,]+");
    private static final int SPLITS = WordDelimiterGraphFilter.GENERATE_WORD_PARTS
            | WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS
            | WordDelimiterGraphFilter.CATENATE_ALL
            | WordDelimiterGraphFilter.SPLIT_ON_CASE_CHANGE
            | WordDelimiterGraphFilter.SPLIT_ON_NUMERICS
            | WordDelimiterGraphFilter.STEM_ENGLISH_POSSESSIVE
            | WordDelimiterGraphFilter.IGNORE_KEYWORDS;
    /** Lucene splits "orderID" but not "HTTPStatus". */
    private static final Pattern END_OF_ACRONYM = Pattern.compile("(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");

    /** A word as it was written, and its parts: itself alone, if it is no compound. */
    record Word(String whole, List<String> parts) {}

    private Words() {}

    /** The text to hand to the analyzer. */
    static String prepare(String text) {
        return text.chars().allMatch(letter -> letter < 128)
                ? text
                : ACCENT.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                        .replaceAll("");
    }

    /** The text to hand to the analyzer for the name of a table or column. */
    static String prepareName(String name) {
        return END_OF_ACRONYM.matcher(prepare(name)).replaceAll("_");
    }

    /** What is left of a value when case, accents and outer spaces are ignored. */
    static String whole(String text) {
        return prepare(text).strip().toLowerCase(Locale.ROOT);
    }

    static List<Word> of(String text) {
        List<Word> words = new ArrayList<>();
        try (TokenStream tokens = INSTANCE.tokenStream("", prepare(text))) {
            CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
            PositionLengthAttribute span = tokens.addAttribute(PositionLengthAttribute.class);
            tokens.reset();
            while (tokens.incrementToken()) {
                String whole = term.toString();
                int length = span.getPositionLength();
                List<String> parts = new ArrayList<>();
                // A compound comes first, spanning the parts that follow it.
                while (length > 1 && parts.size() < length && tokens.incrementToken()) {
                    parts.add(term.toString());
                }
                words.add(new Word(whole, parts.isEmpty() ? List.of(whole) : parts));
            }
            tokens.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return words;
    }

    @Override
    protected TokenStreamComponents createComponents(String field) {
        StandardTokenizer tokenizer = new StandardTokenizer();
        TokenStream split =
                new WordDelimiterGraphFilter(new PatternKeywordMarkerFilter(tokenizer, NUMBER), SPLITS, null);
        TokenStream folded = new LowerCaseFilter(new ASCIIFoldingFilter(new FlattenGraphFilter(split)));
        return new TokenStreamComponents(tokenizer, new Singular(folded));
    }

    /** Keeps a phrase from running on into the next value. */
    @Override
    public int getPositionIncrementGap(String field) {
        return 20;
    }

    private static final class Singular extends TokenFilter {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);

        Singular(TokenStream input) {
            super(input);
        }

        @Override
        public boolean incrementToken() throws IOException {
            if (!input.incrementToken()) {
                return false;
            }
            String singular = Names.singular(term.toString());
            term.setEmpty().append(singular);
            return true;
        }
    }
}
