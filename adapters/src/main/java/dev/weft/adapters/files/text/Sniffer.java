package dev.weft.adapters.files.text;

import dev.weft.adapters.files.format.FileOptions;
import dev.weft.adapters.files.format.TableFile;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the syntax of a file from its start. What the user has set is not questioned. */
final class Sniffer {
    /** From the least likely to stand inside a field to the most, which is how ties are broken. */
    static final List<String> DELIMITERS = List.of("\t", "|", ";", ",");

    private static final String QUOTE = "\"";
    private static final String BACKSLASH = "\\";
    private static final int SAMPLE = 1024 * 1024;
    private static final Pattern EXCEL_HINT = Pattern.compile("\uFEFF?\"?sep=([^\r\n])\"?[,;\t]*[\r\n]");

    private final TableFile file;
    private final FileOptions options;
    private final String sample;

    /** The delimiter in a first line such as Excel's {@code sep=;}. */
    private final Optional<String> hint;

    Sniffer(TableFile file, Reader text, FileOptions options) throws IOException {
        this.file = file;
        this.options = options;
        CharBuffer start = CharBuffer.allocate(SAMPLE);
        while (start.hasRemaining() && text.read(start) >= 0) {}
        this.sample = start.flip().toString();
        Matcher excel = EXCEL_HINT.matcher(sample);
        this.hint = excel.lookingAt() ? Optional.of(excel.group(1)) : Optional.empty();
    }

    int linesToSkip() {
        return Math.max(options.skip().orElse(0), hint.isPresent() ? 1 : 0);
    }

    boolean isText() {
        return sample.lines().limit(1).allMatch(line -> line.chars().allMatch(character -> character >= '\t'));
    }

    CsvSyntax syntax() {
        Optional<String> set = options.character("delimiter").or(() -> hint);
        TrialCut best = set.map(this::bestWith).orElseGet(this::bestOfAll);
        CsvSyntax syntax = best.syntax().withTrim(options.trim().orElse(best.isSpaced()));
        if (!syntax.delimiter().isEmpty()
                && List.of(syntax.quote(), syntax.escape()).contains(syntax.delimiter())) {
            throw options.wrong("the delimiter cannot also be the quote or the escape.");
        }
        return syntax;
    }

    /** What to try when a row beyond the sample breaks this syntax. */
    List<CsvSyntax> alternatives(CsvSyntax broken) {
        List<CsvSyntax> others = new ArrayList<>();
        if (options.character("escape").isEmpty() && broken.escape().isEmpty()) {
            others.add(broken.withEscape(BACKSLASH));
        }
        if (mayLackQuoting(cut(broken))) {
            others.add(broken.withQuote(""));
        }
        return others;
    }

    private TrialCut bestOfAll() {
        return DELIMITERS.stream()
                .filter(sample::contains)
                .map(this::bestWith)
                .filter(TrialCut::isTable)
                .max(Comparator.comparingDouble(TrialCut::score))
                .orElseGet(() -> bestWith(""));
    }

    /** Starts from RFC 4180, and leaves it only for what reads the sample better. */
    private TrialCut bestWith(String delimiter) {
        TrialCut best = withBestEscape(new CsvSyntax(
                delimiter,
                options.character("quote").orElse(QUOTE),
                options.character("escape").orElse(""),
                false));
        if (options.character("quote").isEmpty() && !best.quotesThroughout() && sample.contains("'")) {
            TrialCut single = withBestEscape(best.syntax().withQuote("'"));
            boolean better = single.evenness() > best.evenness()
                    || (single.quotesThroughout() && single.evenness() == best.evenness() && !best.hasQuotedFields());
            if (better && single.hasQuotedFields() && !single.isBroken()) {
                return single;
            }
        }
        return best.isBroken() && mayLackQuoting(best) ? cut(best.syntax().withQuote("")) : best;
    }

    private TrialCut withBestEscape(CsvSyntax syntax) {
        TrialCut plain = cut(syntax);
        if (options.character("escape").isPresent() || !sample.contains(BACKSLASH)) {
            return plain;
        }
        TrialCut escaped = cut(syntax.withEscape(BACKSLASH));
        return !escaped.isBroken() && (plain.isBroken() || escaped.evenness() > plain.evenness()) ? escaped : plain;
    }

    /** Those who part fields with tabs or pipes often do so to need no quoting. */
    private boolean mayLackQuoting(TrialCut cut) {
        return options.character("quote").isEmpty()
                && List.of("\t", "|").contains(cut.syntax().delimiter())
                && !cut.hasQuotedFields();
    }

    private TrialCut cut(CsvSyntax syntax) {
        return new TrialCut(file, sample, sample.length() < SAMPLE, syntax, linesToSkip());
    }
}
