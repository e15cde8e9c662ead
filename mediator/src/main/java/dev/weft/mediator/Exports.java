package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.ForwardingRows;
import dev.weft.adapters.data.Rows;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.output.CsvOutput;
import dev.weft.mediator.output.SheetOutput;
import dev.weft.mediator.output.UniqueNames;
import dev.weft.mediator.workspace.WholeFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** Writes results to files, which appear only when complete. */
final class Exports {
    private final Jobs jobs;

    Exports(Jobs jobs) {
        this.jobs = jobs;
    }

    long write(Result result, Path file, FileFormat format, Cancellation cancellation) {
        try (result;
                Counted rows = new Counted(result.spelledOut(), format)) {
            jobs.workspace().checkWritable(file, "result");
            WholeFile.write(file, part -> {
                try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(part))) {
                    switch (format) {
                        case TABLE ->
                            Format.TABLE.write(
                                    new Result(new Answer(rows, List.of())
                                            .as(result.answer().shape())),
                                    out);
                        case CSV -> CsvOutput.write(rows, result.isForSpreadsheet(), out);
                        case JSON -> Format.JSON.write(Result.of(rows, List.of()), out);
                        case XLSX -> SheetOutput.write(rows, result.isWorksheet(), out);
                        case PARQUET -> parquet(rows, out, cancellation);
                    }
                }
            });
            return rows.count;
        }
    }

    /** The engine can write only inside the workspace's cache, so the file is copied from there. */
    private void parquet(Rows rows, OutputStream out, Cancellation cancellation) throws IOException {
        Path file = jobs.workspace().cache().resolve("export-" + UUID.randomUUID() + ".parquet");
        try (Job job = jobs.start(cancellation)) {
            job.session().writeParquet(rows, file);
            Files.copy(file, out);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    /** Counts rows as they pass, under names that the format can keep apart. */
    private static final class Counted implements ForwardingRows {
        private final Rows rows;
        private final List<Field> fields;
        private long count;

        Counted(Rows rows, FileFormat format) {
            List<Field> given = rows.fields();
            List<String> names = format == FileFormat.PARQUET
                    ? UniqueNames.of(given, String.CASE_INSENSITIVE_ORDER)
                    : given.stream().map(Field::name).toList();
            this.rows = rows;
            this.fields = IntStream.range(0, given.size())
                    .mapToObj(column ->
                            new Field(names.get(column), given.get(column).type()))
                    .toList();
        }

        @Override
        public List<Field> fields() {
            return fields;
        }

        @Override
        public boolean next() {
            boolean hasRow = rows.next();
            count += hasRow ? 1 : 0;
            return hasRow;
        }

        @Override
        public Rows rows() {
            return rows;
        }
    }
}
