package dev.weft.index;

import dev.weft.index.WordCutter.Word;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.index.IndexOptions;

/**
 * The terms of a run of values, as one field for their words and one for the whole values. Most distinct values of a
 * large table are plain numbers, whose only word is the value itself, so those are indexed as whole values alone.
 */
final class ValueTerms {
    /** Keeps a phrase from running on into the next value. */
    private static final int GAP = 20;

    private static final FieldType WITH_POSITIONS = type(IndexOptions.DOCS_AND_FREQS_AND_POSITIONS);
    private static final FieldType BARE = type(IndexOptions.DOCS);

    private ValueTerms() {}

    static Field words(List<String> values) {
        return new Field(Documents.VALUE, new WordStream(values), WITH_POSITIONS);
    }

    static Field wholes(List<String> values) {
        return new Field(Documents.WHOLE_VALUE, new WholeStream(values), BARE);
    }

    /** Whether a text is a number without sign, grouping or needless zeros after its point. */
    static boolean isPlainNumber(String text) {
        int point = text.indexOf('.');
        if (text.isEmpty() || text.length() > Documents.LONGEST_WHOLE_VALUE || point == 0) {
            return false;
        }
        for (int at = 0; at < text.length(); at++) {
            if (at != point && (text.charAt(at) < '0' || text.charAt(at) > '9')) {
                return false;
            }
        }
        return point < 0 || text.charAt(text.length() - 1) > '0';
    }

    private static FieldType type(IndexOptions options) {
        FieldType type = new FieldType();
        type.setIndexOptions(options);
        type.setOmitNorms(true);
        type.freeze();
        return type;
    }

    private static final class WordStream extends TokenStream {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private final PositionIncrementAttribute step = addAttribute(PositionIncrementAttribute.class);
        private final List<String> values;
        private List<Word> words = List.of();
        private int nextValue;
        private int nextWord;

        WordStream(List<String> values) {
            this.values = values;
        }

        @Override
        public boolean incrementToken() {
            while (nextWord == words.size()) {
                if (nextValue == values.size()) {
                    return false;
                }
                String value = values.get(nextValue++);
                words = isPlainNumber(value) ? List.of() : WordCutter.cut(value);
                nextWord = 0;
            }
            Word word = words.get(nextWord);
            term.setEmpty().append(word.term());
            step.setPositionIncrement(nextWord++ == 0 ? GAP : word.isCompound() ? 0 : 1);
            return true;
        }
    }

    private static final class WholeStream extends TokenStream {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private final List<String> values;
        private int next;

        WholeStream(List<String> values) {
            this.values = values;
        }

        @Override
        public boolean incrementToken() {
            while (next < values.size()) {
                String value = values.get(next++);
                if (value.length() <= Documents.LONGEST_WHOLE_VALUE) {
                    term.setEmpty().append(WordCutter.whole(value));
                    return true;
                }
            }
            return false;
        }
    }
}
