package dev.weft.adapters.files.text;

import dev.weft.adapters.files.format.Splice;
import dev.weft.adapters.files.grid.GridEdit;
import dev.weft.adapters.write.WriteReport;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes new fields in a file's syntax, in place of the old. */
record CsvSplices(CsvSyntax syntax, Charset encoding, WriteReport report) {
    List<Splice> of(CsvRow row, List<GridEdit> edits) {
        List<Splice> splices = new ArrayList<>();
        int size = row.size();
        for (GridEdit edit : edits) {
            String text = edit.spelt(row);
            Optional<String> obstacle = obstacle(edit, text);
            int position = edit.position();
            if (obstacle.isPresent()) {
                report.skip(edit.edit().update(), obstacle.get());
            } else if (position < row.size()) {
                splices.add(new Splice(
                        row.startInFile(position), row.endInFile(position), field(edit, text, row.isQuoted(position))));
            } else {
                long end = row.endInFile(row.size() - 1);
                splices.add(new Splice(
                        end,
                        end,
                        (syntax.delimiter() + (syntax.trim() ? " " : "")).repeat(position + 1 - size)
                                + field(edit, text, false)));
                size = position + 1;
            }
        }
        return splices;
    }

    private Optional<String> obstacle(GridEdit edit, String text) {
        if (!encoding.newEncoder().canEncode(text)) {
            return Optional.of("the file's encoding, " + encoding + ", cannot spell the value");
        } else if (edit.edit().to().text() == null) {
            return Optional.empty();
        } else if (text.isEmpty() && edit.place().quotesNull()) {
            return Optional.of("this file writes empty text as it writes NULL");
        }
        return syntax.quote().isEmpty() && needsQuotes(text)
                ? Optional.of("the value needs quotes, and the file has none")
                : Optional.empty();
    }

    private String field(GridEdit edit, String text, boolean wasQuoted) {
        String quote = syntax.quote();
        if (edit.edit().to().text() == null) {
            return edit.place().quotesNull() ? quote + quote : "";
        }
        String escape = syntax.escape().equals(quote) ? "" : syntax.escape();
        String escaped = escape.isEmpty() ? text : text.replace(escape, escape + escape);
        return !quote.isEmpty() && (wasQuoted || needsQuotes(text) || text.contains(quote))
                ? quote + escaped.replace(quote, (escape.isEmpty() ? quote : escape) + quote) + quote
                : escaped;
    }

    private boolean needsQuotes(String text) {
        return text.isEmpty()
                || !text.equals(text.strip())
                || text.chars()
                        .anyMatch(each -> each == '\n'
                                || each == '\r'
                                || syntax.delimiter().indexOf(each) >= 0);
    }
}
