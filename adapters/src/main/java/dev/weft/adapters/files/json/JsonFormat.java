package dev.weft.adapters.files.json;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.documents.FieldPath;
import dev.weft.adapters.documents.FieldSurvey;
import dev.weft.adapters.files.format.FileEdit;
import dev.weft.adapters.files.format.FileOptions;
import dev.weft.adapters.files.format.Splice;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.files.format.TableFormat;
import dev.weft.adapters.inference.Doubt;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.inference.TextTally;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.write.WriteReport;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** An array of objects, an object that wraps one, or one object after another. */
public final class JsonFormat implements TableFormat<JsonLayout> {
    private static final int MOST_NAMED = 5;

    private final SourceConfig config;
    private final boolean mayWrap;

    /** @param mayWrap whether a file's only object may be a wrapper. In JSON Lines it is a record. */
    public JsonFormat(SourceConfig config, boolean mayWrap) {
        this.config = config;
        this.mayWrap = mayWrap;
    }

    @Override
    public Class<JsonLayout> layoutType() {
        return JsonLayout.class;
    }

    @Override
    public JsonLayout survey(TableFile file, Cancellation cancellation) {
        FileOptions options = new FileOptions(config, file.table());
        JsonRecords records = new JsonRecords(file, cancellation);
        FieldPath wrapped = mayWrap ? choose(file, options, records.wrappedArrays()) : FieldPath.TOP;
        Map<FieldSurvey<JsonType>, TextTally> strings = new HashMap<>();
        FieldSurvey<JsonType> top = FieldSurvey.ofRecords(
                JsonType.class,
                type -> type.shape,
                problem -> file.unreadable("it " + problem + " Save it as an array of records."),
                (field, string) -> strings.computeIfAbsent(field, unseen -> new TextTally())
                        .add(string));
        AtomicLong rows = new AtomicLong();
        records.forEach(wrapped, record -> {
            rows.incrementAndGet();
            top.addFields(record);
        });
        List<String> notes = new ArrayList<>();
        notes.add("Read as JSON. The columns come from all records"
                + (wrapped.keys().isEmpty() ? "." : " in the array " + wrapped + "; what lies around it is left out."));
        List<JsonLayout.Placed> columns = new ArrayList<>();
        for (FieldSurvey.Found<JsonType> found : top.columns(shown(file))) {
            columns.add(place(found, strings.getOrDefault(found.field(), new TextTally()), options, notes));
        }
        return new JsonLayout(wrapped, columns, rows.get(), notes);
    }

    private static FieldPath choose(TableFile file, FileOptions options, List<FieldPath> arrays) {
        Optional<String> setting = options.records();
        if (setting.isEmpty() && arrays.size() <= 1) {
            return arrays.isEmpty() ? FieldPath.TOP : arrays.get(0);
        }
        if (setting.equals(Optional.of(""))) {
            return FieldPath.TOP;
        }
        String names =
                arrays.stream().limit(MOST_NAMED).map(FieldPath::toString).collect(Collectors.joining(", "));
        return arrays.stream()
                .filter(path -> setting.equals(Optional.of(path.toString())))
                .findFirst()
                .orElseThrow(() -> file.unreadable(
                        setting.isEmpty()
                                ? "it holds several arrays of records: " + names + ". To choose one, "
                                        + options.howToSet("records: " + arrays.get(0), "or another") + "."
                                : "it has no array of records " + setting.get() + ", which the option records names."
                                        + (names.isEmpty() ? "" : " It has " + names + ".")));
    }

    private Predicate<FieldPath> shown(TableFile file) {
        return path -> config.selection().showsColumn(file.table(), "", path.toString());
    }

    /** JSON has no other way to write a date than in a string, whereas a number in a string is meant as text. */
    private static JsonLayout.Placed place(
            FieldSurvey.Found<JsonType> found, TextTally strings, FileOptions options, List<String> notes) {
        FieldSurvey<JsonType> field = found.field();
        String name = found.name();
        InferredType type = options.isText(name) ? InferredType.TEXT : field.type();
        Column column = type.column(name, field.nativeType());
        Notation notation = null;
        if (!options.isText(name) && field.types().equals(Set.of(JsonType.STRING))) {
            TextTally.Reading reading = strings.settle(options.forced(name), options.assumed(), false);
            DataType meant = reading.type().intended();
            Doubt doubt = reading.doubt();
            if (meant.isTemporal() || meant.equals(DataType.TIME)) {
                column = reading.type().column(name, field.nativeType());
                notation = reading.notation();
            } else if (doubt != null && doubt != Doubt.DECIMAL_MARK && doubt != Doubt.MIXED_DECIMAL_MARKS) {
                column = column.undecided(options.explain(doubt, name));
                notes.add(column.doubt());
            }
        }
        if (notation != null && strings.dependsOnOrder()) {
            notes.add("Dates in " + name + " are read " + notation.order().word() + ".");
        }
        return new JsonLayout.Placed(field.path(), column, field.isSplit(), notation);
    }

    @Override
    public void read(TableFile file, JsonLayout layout, List<Column> wanted, RowSink sink, Cancellation cancellation) {
        RecordReader reader = new RecordReader(
                file.table(),
                wanted.stream().map(layout::place).toList(),
                new JsonText(config.selection().showsAll() ? null : shown(file)),
                sink);
        new JsonRecords(file, cancellation).forEach(layout.wrapped(), reader::read);
    }

    @Override
    public void copy(
            TableFile file,
            JsonLayout layout,
            List<FileEdit> edits,
            Path target,
            WriteReport report,
            Cancellation cancellation)
            throws IOException {
        ListMultimap<Long, FileEdit> byRow = Multimaps.index(edits, FileEdit::row);
        JsonSplices splices = new JsonSplices(layout, !config.selection().showsAll(), report);
        AtomicLong rows = new AtomicLong();
        new JsonRecords(file, cancellation).forEach(layout.wrapped(), record -> {
            List<FileEdit> own = byRow.get(rows.getAndIncrement());
            if (record.start() < 0) {
                own.forEach(edit -> report.skip(edit.update(), "only JSON in UTF-8 can be edited"));
            } else if (!own.isEmpty()) {
                splices.edit(record, 0, own);
            }
        });
        Splice.copy(file, StandardCharsets.ISO_8859_1, splices.all(), target);
    }
}
