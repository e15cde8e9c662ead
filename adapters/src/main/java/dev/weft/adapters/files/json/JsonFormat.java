package dev.weft.adapters.files.json;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.documents.FieldPath;
import dev.weft.adapters.documents.FieldSurvey;
import dev.weft.adapters.files.format.FileOptions;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.files.format.TableFormat;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.SourceConfig;
import java.util.List;
import java.util.Optional;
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
        JsonRecords records = new JsonRecords(file, cancellation);
        FieldPath wrapped = mayWrap ? choose(file, records.wrappedArrays()) : FieldPath.TOP;
        FieldSurvey<JsonType> top = FieldSurvey.ofRecords(
                JsonType.class,
                type -> type.shape,
                problem -> file.unreadable("it " + problem + " Save it as an array of records."));
        AtomicLong rows = new AtomicLong();
        records.forEach(wrapped, record -> {
            rows.incrementAndGet();
            top.addFields(record);
        });
        List<JsonLayout.Placed> columns =
                top.columns(shown(file)).stream().map(JsonFormat::place).toList();
        String note = "Read as JSON. The columns come from all records"
                + (wrapped.keys().isEmpty() ? "." : " in the array " + wrapped + "; what lies around it is left out.");
        return new JsonLayout(wrapped, columns, rows.get(), List.of(note));
    }

    private FieldPath choose(TableFile file, List<FieldPath> arrays) {
        Optional<String> setting = new FileOptions(config, file.table()).records();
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
                                ? "it holds several arrays of records: " + names + ". To choose one, add `tables: {'"
                                        + file.table().local() + "': {options: {records: " + arrays.get(0)
                                        + "}}}` to the source " + config.name() + " in weft.yaml."
                                : "it has no array of records " + setting.get() + ", which the option records names."
                                        + (names.isEmpty() ? "" : " It has " + names + ".")));
    }

    private Predicate<FieldPath> shown(TableFile file) {
        return path -> config.selection().showsColumn(file.table(), "", path.toString());
    }

    /** JSON has no other way to write a date than in a string, whereas a number in a string is meant as text. */
    private static JsonLayout.Placed place(FieldSurvey.Found<JsonType> found) {
        FieldSurvey<JsonType> field = found.field();
        InferredType type = field.type();
        InferredType spelt = field.speltType();
        DataType meant = spelt.intended();
        if (type.equals(InferredType.TEXT) && (meant.isTemporal() || meant.equals(DataType.TIME))) {
            type = spelt;
        }
        return new JsonLayout.Placed(field.path(), type.column(found.name(), field.nativeType()), field.isSplit());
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
}
