package dev.weft.adapters.files.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.documents.FieldPath;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.TableFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Finds the records of a JSON file, and names the line of one that is broken. */
final class JsonRecords {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    /** The parser's own account of where it is, and of settings that a user cannot change. */
    private static final Pattern PARSER_TALK = Pattern.compile(
            "(?s)(?: \\((?:start marker|for \\w+ starting) at|: (?:enable|maybe a) |: was expecting \\(JSON|, from `|\n).*");

    private final TableFile file;
    private final Cancellation cancellation;
    private long recordLine;

    JsonRecords(TableFile file, Cancellation cancellation) {
        this.file = file;
        this.cancellation = cancellation;
    }

    /** The arrays of objects inside the file's one object; if it has none, its empty arrays. */
    List<FieldPath> wrappedArrays() {
        List<FieldPath> filled = new ArrayList<>();
        List<FieldPath> empty = new ArrayList<>();
        parse(top -> {
            if (top.next() && top.type() == JsonType.OBJECT) {
                findArrays(top.enter(), FieldPath.TOP, filled, empty);
                if (top.next()) {
                    filled.clear();
                    empty.clear();
                }
            }
        });
        return filled.isEmpty() && empty.size() == 1 ? empty : filled;
    }

    private void findArrays(JsonCursor field, FieldPath parent, List<FieldPath> filled, List<FieldPath> empty) {
        while (field.next()) {
            cancellation.check();
            if (field.type() == JsonType.OBJECT) {
                findArrays(field.enter(), parent.child(field.name()), filled, empty);
            } else if (field.type() == JsonType.ARRAY) {
                JsonCursor element = field.enter();
                if (!element.next()) {
                    empty.add(parent.child(field.name()));
                } else if (element.type() == JsonType.OBJECT) {
                    filled.add(parent.child(field.name()));
                }
            }
        }
    }

    /** Gives a cursor over the fields of each record: those in the array at a path, or else those at the top. */
    void forEach(FieldPath wrapped, Consumer<JsonCursor> action) {
        parse(top -> {
            while (top.next()) {
                descend(top, wrapped.keys(), action);
            }
        });
    }

    private void descend(JsonCursor value, List<String> keys, Consumer<JsonCursor> action) {
        if (keys.isEmpty() && value.type() == JsonType.ARRAY) {
            for (JsonCursor element = value.enter(); element.next(); ) {
                give(element, action);
            }
        } else if (keys.isEmpty()) {
            give(value, action);
        } else if (value.type() == JsonType.OBJECT) {
            for (JsonCursor field = value.enter(); field.next(); ) {
                if (field.name().equals(keys.get(0))) {
                    descend(field, keys.subList(1, keys.size()), action);
                }
            }
        }
    }

    private void give(JsonCursor value, Consumer<JsonCursor> action) {
        cancellation.check();
        if (value.type() != JsonType.OBJECT) {
            throw file.unreadable(value.line(), "has a record that is not an object. Write each as {\"name\": value}.");
        }
        recordLine = value.line();
        action.accept(value.enter());
        recordLine = 0;
    }

    private void parse(Consumer<JsonCursor> work) {
        try (InputStream bytes = file.open();
                JsonParser parser = JSON.createParser(bytes)) {
            try {
                work.accept(new JsonCursor(parser));
            } catch (UncheckedIOException e) {
                IOException cause = requireNonNull(e.getCause());
                throw cause instanceof JsonProcessingException broken
                        ? failure(broken, parser.currentLocation().getLineNr())
                        : file.unreadable(cause);
            }
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** A record that breaks off is noticed only on the next line, so both lines are named. */
    private WeftException failure(JsonProcessingException cause, long line) {
        String problem = PARSER_TALK.matcher(cause.getOriginalMessage()).replaceFirst("");
        String verdict = cause instanceof StreamConstraintsException ? "is past Weft's limits" : "is not valid JSON";
        return recordLine == 0 || recordLine == line
                ? file.unreadable(line, verdict + ": " + problem + ". Mend it, or remove it.")
                : file.unreadable(
                        recordLine,
                        "starts a record that " + verdict + " at line " + line + ": " + problem
                                + ". Mend it, or remove it.");
    }
}
