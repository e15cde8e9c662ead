package dev.weft.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.net.PercentEscaper;
import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Sends the answer to one request. */
record Response(Context context) {
    static final String JSON = "application/json";
    static final String CSV = "text/csv";
    static final String XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
    static final String PARQUET = "application/vnd.apache.parquet";
    static final String TEXT = "text/plain";
    static final String ZIP = "application/zip";

    private static final String DISPOSITION = "Content-Disposition";
    private static final String ENCODING = "Transfer-Encoding";
    private static final String NOTES = "Weft-Notes";
    private static final int MOST_NOTE_BYTES = 4_000;
    private static final int LONGEST_NAME = 100;
    private static final Map<String, String> TYPES = Map.of("json", JSON, "csv", CSV, "xlsx", XLSX, "parquet", PARQUET);

    void json(JsonNode body) {
        context.contentType(JSON + "; charset=utf-8").result(body.toString());
    }

    /**
     * Sends a result as the request's format says, and closes it. Text streams. The other formats are made first, so
     * that a failure has its status and message.
     *
     * @param name a file's name without its ending
     */
    void rows(Request request, Result result, String name) throws IOException {
        try (result) {
            String format = request.anyText("format").orElse("");
            if (format.isEmpty() || result.fields().isEmpty()) {
                Format.writeDocument(result, body(JSON));
                return;
            }
            String type = TYPES.getOrDefault(format, JSON);
            notes(result.notes());
            if (type.equals(JSON)) {
                Format.JSON.write(result, body(JSON));
            } else if (type.equals(CSV) && context.protocol().equals("HTTP/1.1")) {
                // CSV has no end of its own. Without chunks, a connection that breaks off would pass for one.
                context.header(ENCODING, "chunked");
                Format.CSV.write(result.forSpreadsheet(), attachment(CSV, name, format));
            } else {
                try (Scratch scratch = new Scratch()) {
                    Path file = scratch.file("rows");
                    FileFormat whole = FileFormat.valueOf(format.toUpperCase(Locale.ROOT));
                    request.weft().export(result.forSpreadsheet(), file, whole, request.cancellation());
                    file(file, type, name, format);
                }
            }
        }
    }

    void file(Path file, String type, String name, String ending) throws IOException {
        context.res().setContentLengthLong(Files.size(file));
        Files.copy(file, attachment(type, name, ending));
    }

    void script(String text, String name) throws IOException {
        attachment(TEXT, name, "weft").write(text.getBytes(UTF_8));
    }

    /** The body of a file that a browser saves. The name may be any text. */
    OutputStream attachment(String type, String name, String ending) throws IOException {
        String safe = name.replaceFirst("(?i)\\." + ending + "$", "")
                .replaceAll("[^\\p{L}\\p{M}\\p{N} ._-]", "_")
                .replaceFirst("(?s)^[ .-]*(.{0," + LONGEST_NAME + "}).*", "$1");
        String whole = (safe.isEmpty() ? "result" : safe) + "." + ending;
        context.header(
                DISPOSITION,
                "attachment; filename=\"" + whole.replaceAll("[^ -~]", "_") + "\"; filename*=UTF-8''"
                        + new PercentEscaper("._-", false).escape(whole));
        return body(type);
    }

    /** A file has no place for notes, so a header holds those that fit. */
    void notes(List<String> notes) throws IOException {
        List<String> fitting = new ArrayList<>();
        int room = MOST_NOTE_BYTES;
        for (String note : notes) {
            room -= ascii(note).length() + 1;
            if (room < 0) {
                fitting.add("This header has no room for " + Format.count(notes.size() - fitting.size(), "more note")
                        + ".");
                break;
            }
            fitting.add(note);
        }
        context.header(NOTES, ascii(fitting));
    }

    /** Takes back all of an answer that has not begun to leave. */
    void reset() {
        context.res().resetBuffer();
        context.res().setContentLengthLong(-1);
        context.removeHeader(DISPOSITION).removeHeader(NOTES).removeHeader(ENCODING);
    }

    private static String ascii(Object value) throws IOException {
        return Json.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(value);
    }

    private OutputStream body(String type) throws IOException {
        context.contentType(type.startsWith("text/") ? type + "; charset=utf-8" : type);
        return context.res().getOutputStream();
    }
}
