package dev.weft.adapters.files.text;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.files.format.TableFormat;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.SourceConfig;
import java.util.List;
import java.util.Optional;

/** Text with a delimiter between its fields. */
public final class TextFormat implements TableFormat<CsvLayout> {
    private final SourceConfig config;

    public TextFormat(SourceConfig config) {
        this.config = config;
    }

    @Override
    public Class<CsvLayout> layoutType() {
        return CsvLayout.class;
    }

    @Override
    public void check() {
        headerSetting();
    }

    @Override
    public CsvLayout survey(TableFile file, Cancellation cancellation) {
        return CsvSurvey.of(file, config.selection(), headerSetting(), cancellation);
    }

    @Override
    public void read(TableFile file, CsvLayout layout, List<Column> wanted, RowSink sink, Cancellation cancellation)
            throws InferredType.Outgrown {
        CsvScan.read(file, layout, wanted.stream().map(layout::place).toList(), sink, cancellation);
    }

    private Optional<Boolean> headerSetting() {
        Object setting = config.options().get("header");
        if (setting != null && !(setting instanceof Boolean)) {
            throw new WeftException(
                    ErrorCode.BAD_WORKSPACE,
                    "The option header of source " + config.name() + " must be true or false, not " + setting + ".");
        }
        return Optional.ofNullable((Boolean) setting);
    }
}
