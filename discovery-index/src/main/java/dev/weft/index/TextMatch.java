package dev.weft.index;

import dev.weft.adapters.data.Highlight;
import dev.weft.index.WordCutter.Word;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where and how closely one name, comment or value holds the keywords of a search. */
final class TextMatch {
    private static final int LONGEST_QUOTE = 60;
    private static final int LEAD_OF_QUOTE = 15;

    private final String text;
    private final List<SoughtKeyword> sought;
    private final @Nullable Closeness[] closeness;
    private final BitSet marked = new BitSet();
    private double filled;

    private TextMatch(String text, List<SoughtKeyword> sought) {
        this.text = text;
        this.sought = sought;
        this.closeness = new Closeness[sought.size()];
    }

    static TextMatch of(String text, List<SoughtKeyword> sought) {
        TextMatch match = new TextMatch(text, sought);
        List<Word> words = WordCutter.cut(text);
        for (int keyword = 0; keyword < sought.size(); keyword++) {
            match.find(keyword, words);
        }
        if (!match.isEmpty()) {
            match.filled = words.stream()
                    .filter(word -> !word.isCompound())
                    .mapToInt(word -> match.marked.get(word.start()) ? 1 : 0)
                    .average()
                    .orElse(1);
        }
        return match;
    }

    /** A text that is all that was asked for. */
    static TextMatch whole(String text, List<SoughtKeyword> sought) {
        TextMatch match = new TextMatch(text, sought);
        for (int keyword = 0; keyword < sought.size(); keyword++) {
            match.closeness[keyword] = Closeness.EXACT;
        }
        match.marked.set(0, text.length());
        match.filled = 1;
        return match;
    }

    private void find(int keyword, List<Word> words) {
        SoughtKeyword wanted = sought.get(keyword);
        List<String> parts = wanted.keyword().parts();
        for (int at = 0; at < words.size(); at++) {
            Word word = words.get(at);
            Closeness found = wanted.forms().get(word.term());
            if (wanted.keyword().isNegative()) {
                if (found != null && text.startsWith("-", word.start() - 1)) {
                    note(keyword, found, word.start(), word.end());
                }
                continue;
            }
            // unit_price begins with "uni" only because its first part does.
            if (found != null && (found == Closeness.EXACT || !word.isCompound() || !isMarked(keyword, word))) {
                note(keyword, found, word.start(), word.end());
            }
            int end = parts.size() > 1 ? endOfPhrase(parts, words, at) : 0;
            if (end > 0) {
                note(keyword, Closeness.EXACT, word.start(), end);
            }
        }
        String typed = wanted.keyword().typed();
        if (closeness[keyword] == null && wanted.keyword().isCode() && text.length() <= Documents.LONGEST_WHOLE_VALUE) {
            String whole = WordCutter.whole(text);
            if (wanted.isCompleted() ? whole.startsWith(typed) : whole.equals(typed)) {
                note(keyword, wanted.isCompleted() ? Closeness.PREFIX : Closeness.EXACT, 0, text.length());
            }
        }
    }

    private boolean isMarked(int keyword, Word compound) {
        return closeness[keyword] != null
                && !marked.get(compound.start(), compound.end()).isEmpty();
    }

    /** Where the parts end if they follow each other from this word on, else 0. */
    private static int endOfPhrase(List<String> parts, List<Word> words, int first) {
        int matched = 0;
        for (int at = first; at < words.size(); at++) {
            Word word = words.get(at);
            if (word.isCompound() && at > first) {
                continue;
            }
            if (!word.term().equals(parts.get(matched))) {
                break;
            }
            if (++matched == parts.size()) {
                return word.end();
            }
        }
        return 0;
    }

    private void note(int keyword, Closeness found, int start, int end) {
        Closeness before = closeness[keyword];
        closeness[keyword] = before == null || before.compareTo(found) < 0 ? found : before;
        marked.set(start, end);
    }

    boolean isEmpty() {
        return marked.isEmpty();
    }

    /** How strongly the text holds a keyword, from 0 to the worth of such a text. The fuller it is, the stronger. */
    double strength(int keyword, double worth) {
        Closeness found = closeness[keyword];
        return found == null ? 0 : found.strength(worth * (0.7 + 0.3 * filled));
    }

    /** The matched parts, for a cell that has the text at some offset. */
    List<Highlight> highlights(String field, int offset) {
        return highlights(field, offset, 0, text.length());
    }

    private List<Highlight> highlights(String field, int offset, int from, int to) {
        List<Highlight> highlights = new ArrayList<>();
        int start = marked.nextSetBit(from);
        while (start >= 0 && start < to) {
            int end = Math.min(to, marked.nextClearBit(start));
            highlights.add(new Highlight(field, offset + start - from, offset + end - from));
            start = marked.nextSetBit(end);
        }
        return highlights;
    }

    /** Appends the text in quotes and on one line; of a long one, the part around the first match. */
    List<Highlight> quote(StringBuilder why) {
        int first = Math.max(0, marked.nextSetBit(0));
        int from = 0;
        if (text.length() > LONGEST_QUOTE && first > LEAD_OF_QUOTE) {
            int space = text.indexOf(' ', first - LEAD_OF_QUOTE);
            from = space >= 0 && space < first ? space + 1 : first;
        }
        int to = text.codePointCount(from, text.length()) > LONGEST_QUOTE
                ? text.offsetByCodePoints(from, LONGEST_QUOTE)
                : text.length();
        why.append(from > 0 ? "\"…" : "\"");
        List<Highlight> highlights = highlights(Hit.WHY, why.length(), from, to);
        why.append(text.substring(from, to).replaceAll("[\\s\\p{Cntrl}]", " "));
        why.append(to < text.length() ? "…\"" : "\"");
        return highlights;
    }

    /** What was forgiven, in brackets after a space, or nothing. */
    String forgiven() {
        List<String> notes = new ArrayList<>();
        for (int keyword = 0; keyword < sought.size(); keyword++) {
            Closeness found = closeness[keyword];
            if (found != null && found != Closeness.EXACT) {
                notes.add((found == Closeness.PREFIX ? "prefix \"" : "close to \"")
                        + sought.get(keyword).keyword().typed() + "\"");
            }
        }
        return notes.isEmpty() ? "" : " (" + String.join(", ", notes) + ")";
    }
}
