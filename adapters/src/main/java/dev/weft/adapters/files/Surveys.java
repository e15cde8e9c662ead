package dev.weft.adapters.files;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.FileOptions;
import dev.weft.adapters.files.format.Layout;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.files.format.TableFormat;
import dev.weft.adapters.files.parquet.SideEngine;
import dev.weft.adapters.files.xlsx.SheetFormat;
import dev.weft.adapters.inference.FileStamp;
import dev.weft.adapters.inference.SchemaCache;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableVersion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Works out how a source's files are read, and remembers that for each file until it changes. */
final class Surveys {
    private final SourceConfig config;
    private final SideEngine engine;
    private final Map<Class<?>, SchemaCache<?>> caches = new ConcurrentHashMap<>();

    record Sheets(List<String> names) {}

    Surveys(SourceConfig config, SideEngine engine) {
        this.config = config;
        this.engine = engine;
    }

    /** A workbook that cannot be opened, or is empty, has the one sheet "", whose survey then says why. */
    List<String> sheets(Path workbook) {
        try {
            TableVersion version = TableVersion.of(FileStamp.of(workbook));
            TableName key = TableName.of(config.name(), workbook.toString());
            List<String> names = cache(Sheets.class)
                    .get(key, version, () -> new Sheets(SheetFormat.filledSheets(new TableFile(key, workbook, ""))))
                    .names();
            return names.isEmpty() ? List.of("") : names;
        } catch (IOException | WeftException unreadable) {
            return List.of("");
        }
    }

    FileTable table(FileSet set, TableVersion version, Cancellation cancellation) {
        List<SurveyedFile<?>> files = new ArrayList<>();
        for (FileSet.Member member : set.members()) {
            // A writer leaves an empty file for a worker that had no rows.
            if (set.parts().isEmpty() || !isEmpty(member.file(set.name()))) {
                SourceConfig own = new SourceConfig(
                        config.name(), config.location(), null, member.selection(), config.options(), config.cache());
                files.add(survey(set, member, member.kind().format(own, engine), cancellation));
            }
        }
        files.removeIf(
                file -> file.layout().rows() == 0 && file.layout().columns().isEmpty());
        if (files.isEmpty()) {
            throw set.members().get(0).file(set.name()).unreadable("it has neither rows nor columns.");
        }
        if (set.parts().isEmpty()) {
            Layout only = files.get(0).layout();
            return new FileTable(set.name(), version, files, TableColumns.of(only));
        }
        TableColumns columns = cache(TableColumns.class)
                .get(
                        set.name(),
                        version,
                        () -> new PartSurvey(files, new FileOptions(config, set.name()), cancellation).settle());
        return new FileTable(set.name(), version, files, columns);
    }

    private static boolean isEmpty(TableFile file) {
        try (InputStream bytes = file.path().toFile().length() == 0 ? InputStream.nullInputStream() : file.open()) {
            return bytes.read() < 0;
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private <L extends Layout> SurveyedFile<L> survey(
            FileSet set, FileSet.Member member, TableFormat<L> format, Cancellation cancellation) {
        TableFile file = member.file(set.name());
        L layout = cache(format.layoutType())
                .get(key(set, member), set.version(member), () -> format.survey(file, cancellation));
        return new SurveyedFile<>(member, file, format, layout);
    }

    /** Text that differs once a table would be read otherwise: after a change to it, to the settings or to Weft. */
    String identity(TableVersion version) {
        return cache(TableColumns.class).key(version);
    }

    private static TableName key(FileSet set, FileSet.Member member) {
        return new TableName(
                set.name().source(), set.name().schema(), set.name().table() + "/" + member);
    }

    @SuppressWarnings("unchecked") // Each cache is kept under its own type.
    private <T> SchemaCache<T> cache(Class<T> type) {
        return (SchemaCache<T>) caches.computeIfAbsent(type, unseen -> new SchemaCache<>(config, type));
    }
}
