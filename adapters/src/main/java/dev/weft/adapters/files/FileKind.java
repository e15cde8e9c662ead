package dev.weft.adapters.files;

import com.google.common.collect.ImmutableSet;
import dev.weft.adapters.files.format.TableFormat;
import dev.weft.adapters.files.json.JsonFormat;
import dev.weft.adapters.files.parquet.ParquetFormat;
import dev.weft.adapters.files.parquet.SideEngine;
import dev.weft.adapters.files.text.TextFormat;
import dev.weft.adapters.files.xlsx.SheetFormat;
import dev.weft.adapters.source.SourceConfig;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The formats, as the names of files tell them. */
enum FileKind {
    DELIMITED("csv", "tsv", "tab", "psv"),
    /** In a folder these are as likely to be notes, so they are read only when a location or a glob names them. */
    PLAIN_TEXT("txt", "dat"),
    JSON("json"),
    JSON_LINES("jsonl", "ndjson"),
    WORKBOOK("xlsx", "xlsm"),
    PARQUET("parquet", "parq", "pq");

    private static final Pattern EXTENSION =
            Pattern.compile("(?i)(?:\\.(?:snappy|gz|gzip|zstd|lz4)(?=\\.parquet$))?\\.([^.]+?)(\\.gz)?$");

    private final ImmutableSet<String> extensions;

    FileKind(String... extensions) {
        this.extensions = ImmutableSet.copyOf(extensions);
    }

    static Optional<FileKind> of(String fileName) {
        Matcher extension = EXTENSION.matcher(fileName);
        if (!extension.find()) {
            return Optional.empty();
        }
        return Stream.of(values())
                .filter(kind -> kind.extensions.contains(extension.group(1).toLowerCase(Locale.ROOT)))
                .filter(kind -> extension.group(2) == null || (kind != WORKBOOK && kind != PARQUET))
                .findFirst();
    }

    /** The name without the extension of a known format. */
    static String stem(String fileName) {
        return of(fileName).isPresent() ? EXTENSION.matcher(fileName).replaceFirst("") : fileName;
    }

    boolean isText() {
        return this == DELIMITED || this == PLAIN_TEXT;
    }

    TableFormat<?> format(SourceConfig config, SideEngine engine) {
        return switch (this) {
            case DELIMITED, PLAIN_TEXT -> new TextFormat(config);
            case JSON, JSON_LINES -> new JsonFormat(config, this == JSON);
            case WORKBOOK -> new SheetFormat(config);
            case PARQUET -> new ParquetFormat(config.selection(), engine);
        };
    }
}
