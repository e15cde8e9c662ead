package dev.weft.index;

import dev.weft.index.WordCutter.Word;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;

/** Hands Lucene the words that {@link WordCutter} finds. A compound has the position of its last part. */
final class Words extends Analyzer {
    static final Words INSTANCE = new Words();

    private Words() {}

    /** A name as it is cut: spaces join its parts as underscores do. Every letter keeps its place. */
    static String ofName(String name) {
        return name.replace(' ', '_');
    }

    /** What is left of a value when case, accents and outer spaces are ignored. */
    static String whole(String text) {
        return WordCutter.fold(text).strip();
    }

    @Override
    protected TokenStreamComponents createComponents(String field) {
        return new TokenStreamComponents(new Tokens());
    }

    private static final class Tokens extends Tokenizer {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private final PositionIncrementAttribute step = addAttribute(PositionIncrementAttribute.class);
        private final char[] buffer = new char[1024];
        private Iterator<Word> words = Collections.emptyIterator();

        @Override
        public void reset() throws IOException {
            super.reset();
            StringBuilder text = new StringBuilder();
            for (int read = input.read(buffer); read >= 0; read = input.read(buffer)) {
                text.append(buffer, 0, read);
            }
            words = WordCutter.cut(text.toString()).iterator();
        }

        @Override
        public boolean incrementToken() {
            if (!words.hasNext()) {
                return false;
            }
            Word word = words.next();
            clearAttributes();
            term.append(word.term());
            step.setPositionIncrement(word.isCompound() ? 0 : 1);
            return true;
        }
    }
}
