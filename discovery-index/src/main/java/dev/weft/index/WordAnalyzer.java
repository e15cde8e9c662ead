package dev.weft.index;

import com.google.common.io.CharStreams;
import dev.weft.index.WordCutter.Word;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;

/** Hands Lucene the words that {@link WordCutter} finds. A compound has the position of its last part. */
final class WordAnalyzer extends Analyzer {
    static final WordAnalyzer INSTANCE = new WordAnalyzer();

    private WordAnalyzer() {}

    @Override
    protected TokenStreamComponents createComponents(String field) {
        return new TokenStreamComponents(new Tokens());
    }

    private static final class Tokens extends Tokenizer {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private final PositionIncrementAttribute step = addAttribute(PositionIncrementAttribute.class);

        private Iterator<Word> words = Collections.emptyIterator();

        @Override
        public void reset() throws IOException {
            super.reset();
            words = WordCutter.cut(CharStreams.toString(input)).iterator();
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
