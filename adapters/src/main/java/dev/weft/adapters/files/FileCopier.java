package dev.weft.adapters.files;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.files.format.FileEdit;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.Leftovers;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.write.CellUpdate;
import dev.weft.adapters.write.CopyWriter;
import dev.weft.adapters.write.RowSearch;
import dev.weft.adapters.write.RowUpdate;
import dev.weft.adapters.write.WriteReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Finds the file and the row of each correction, and has the file's format write the copy. */
record FileCopier(BiFunction<TableName, Cancellation, FileTable> tables, Consumer<FileTable> checkUnchanged)
        implements CopyWriter {
    /** A row of the table's file of this number. Both count from 0. */
    private record Place(int file, long row) {}

    /** What one table changes in a file. A workbook may hold several. */
    private record Part(FileTable table, SurveyedFile<?> file, List<FileEdit> edits) {}

    @Override
    public List<Copy> copies(List<RowUpdate> updates, WriteReport report, Cancellation cancellation) {
        Map<Path, List<Part>> byFile = new TreeMap<>();
        for (RowSearch<Place> search : RowSearch.<Place>of(updates)) {
            FileTable table = tables.apply(search.table().name(), cancellation);
            find(table, search, cancellation);
            ListMultimap<Integer, FileEdit> edits = edits(table, search, report);
            for (int number : edits.keySet()) {
                SurveyedFile<?> file = table.files().get(number);
                byFile.computeIfAbsent(file.member().relative(), name -> new ArrayList<>())
                        .add(new Part(table, file, edits.get(number)));
            }
            if (edits.keySet().size() < table.files().size() && !edits.isEmpty()) {
                report.note("Of the files of " + table.name() + ", only those with a correction are copied.");
            }
        }
        return byFile.entrySet().stream()
                .<Copy>map(file -> new FileCopy(file.getKey(), file.getValue(), checkUnchanged, report, cancellation))
                .toList();
    }

    private static void find(FileTable table, RowSearch<Place> search, Cancellation cancellation) {
        for (int number = 0; number < table.files().size(); number++) {
            int file = number;
            RowSink sink = search.sink(row -> new Place(file, row));
            new FileTable(table.name(), table.version(), List.of(table.files().get(file)), table.settled())
                    .read(search.columns(), sink, cancellation);
        }
    }

    private static ListMultimap<Integer, FileEdit> edits(FileTable table, RowSearch<Place> search, WriteReport report) {
        ListMultimap<Integer, FileEdit> edits = ArrayListMultimap.create();
        for (RowUpdate update : search.updates()) {
            List<Place> places = search.places(update);
            if (places.size() < update.occurrence()) {
                report.skipFor(update, 0);
                continue;
            }
            Place place = places.get((int) update.occurrence() - 1);
            for (CellUpdate cell : update.cells()) {
                Set<String> spellings =
                        table.find(List.of(cell.from().column())).get(0).spellings();
                Optional<Column> own = table.files().get(place.file()).layout().columns().stream()
                        .filter(column -> spellings.contains(column.name()))
                        .findFirst();
                own.ifPresentOrElse(
                        column -> edits.put(place.file(), new FileEdit(place.row(), column, cell)),
                        () -> report.skip(cell, "the file of its row does not hold that column"));
            }
        }
        return edits;
    }

    private record FileCopy(
            Path name,
            List<Part> parts,
            Consumer<FileTable> checkUnchanged,
            WriteReport report,
            Cancellation cancellation)
            implements Copy {
        @Override
        public List<CellUpdate> cells() {
            return parts.stream()
                    .flatMap(part -> part.edits().stream())
                    .map(FileEdit::update)
                    .toList();
        }

        @Override
        public void writeTo(Path target) throws IOException {
            Path original = parts.get(0).file().member().path();
            // The copy has the excluded columns too, so no more people may read it.
            if (Files.getFileAttributeView(original, PosixFileAttributeView.class) != null) {
                Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(original);
                permissions.add(PosixFilePermission.OWNER_WRITE);
                Files.setPosixFilePermissions(target, permissions);
            }
            write(parts.get(0), original, target);
            for (Part part : parts.subList(1, parts.size())) {
                Path soFar = Leftovers.newPrivateFile(
                        requireNonNull(target.toAbsolutePath().getParent()));
                try {
                    Files.copy(target, soFar, StandardCopyOption.REPLACE_EXISTING);
                    write(part, soFar, target);
                } finally {
                    Files.delete(soFar);
                }
            }
        }

        private void write(Part part, Path from, Path target) throws IOException {
            part.file().copy(from, part.edits(), target, report, cancellation);
            checkUnchanged.accept(part.table());
        }
    }
}
