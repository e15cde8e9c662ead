package dev.weft.cli;

import dev.weft.mediator.Weft;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the line editor whether Enter ends the input, and which name the cursor is in. */
final class ShellParser implements Parser {
    private static final Pattern QUIT = Pattern.compile("(?i)\\s*(quit|exit|\\\\q)\\s*;?\\s*");
    private static final Pattern NAME = Pattern.compile("(?U)(?:[\\w.$]++|\"[^\"]*+\"?)++");

    static boolean isQuit(String typed) {
        return QUIT.matcher(typed).matches();
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !isQuit(line) && Weft.isUnfinished(line)) {
            throw new EOFError(-1, cursor, "The statement has no semicolon yet");
        }
        String word = NAME.matcher(line.substring(0, cursor))
                .results()
                .filter(name -> name.end() == cursor)
                .map(MatchResult::group)
                .findFirst()
                .orElse("");
        return new Typed(line, cursor, word);
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    /** The word is the part of a name that lies before the cursor. */
    private record Typed(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
