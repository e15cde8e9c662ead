package dev.weft.benchmarks.dialects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import com.google.common.io.MoreFiles;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.error.WeftException;
import dev.weft.benchmarks.Scratch;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Reads each file of Pollock's survey sample and of csv-spectrum with {@code SELECT *} and no options, and compares it
 * with its annotation. The argument is the folder that holds {@code pollock} and {@code csv-spectrum}.
 */
public final class DialectBenchmark {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** The files whose annotation holds characters that the file does not, or joins several tables into one. */
    private static final Set<String> WRONGLY_ANNOTATED = Set.of(
            "07_20170320-ePC_Data-Travel-Stationery.csv",
            "15_Copy_of_2016-17_Q3_Final_V2.csv",
            "23_O18_air.csv",
            "29_ResultsOR30x100-0.50_1.dat__m21.csv",
            "31_ResultsOR30x100-0.50_3.dat.csv",
            "39_ResultsOR30x250-0.75_2.dat.csv",
            "51_Wine_Cellar_Consumption_dataset_14-15.csv",
            "62_ministers-overseas-travel-jan-mar-2013.csv",
            "66_mos-oct-dec-2014.csv");

    private DialectBenchmark() {}

    public static void main(String[] args) throws IOException {
        pollock(Path.of(args[0], "pollock").toAbsolutePath());
        try (Scratch scratch = new Scratch()) {
            spectrum(Path.of(args[0], "csv-spectrum").toAbsolutePath(), scratch.folder());
        }
    }

    private static void pollock(Path folder) throws IOException {
        Map<Path, ExpectedTable> cases = new TreeMap<>();
        for (Path file : MoreFiles.listFiles(folder.resolve("csv"))) {
            Path parameters = folder.resolve("parameters").resolve(MoreFiles.getNameWithoutExtension(file) + ".json");
            if (JSON.readTree(parameters.toFile()).path("header_lines").asInt() == 1) {
                try (CsvReader<CsvRecord> clean = CsvReader.builder()
                        .allowExtraFields(true)
                        .allowMissingFields(true)
                        .ofCsvRecord(folder.resolve("clean").resolve(file.getFileName()))) {
                    cases.put(
                            file,
                            new ExpectedTable(
                                    clean.stream().map(CsvRecord::getFields).toList()));
                }
            }
        }
        Set<Path> right = right(cases);
        report("pollock, one header line", right, cases.keySet());
        report(
                "pollock, less the wrong annotations",
                right,
                Sets.filter(
                        cases.keySet(),
                        file -> !WRONGLY_ANNOTATED.contains(file.getFileName().toString())));
    }

    private static void spectrum(Path folder, Path scratch) throws IOException {
        Map<Path, ExpectedTable> cases = new TreeMap<>();
        for (Path file : MoreFiles.listFiles(folder.resolve("csvs"))) {
            Path json = folder.resolve("json").resolve(MoreFiles.getNameWithoutExtension(file) + ".json");
            JsonNode records = JSON.readTree(json.toFile());
            List<String> names = ImmutableList.copyOf(records.path(0).fieldNames());
            List<List<String>> rows = new ArrayList<>(List.of(names));
            records.forEach(record -> rows.add(
                    names.stream().map(name -> record.path(name).asText()).toList()));
            cases.put(withCarriageReturns(file, scratch), new ExpectedTable(rows));
        }
        report("csv-spectrum", right(cases), cases.keySet());
    }

    /** Git may have turned the line ends of the {@code _crlf} files into LF, and their annotations still expect CR LF. */
    private static Path withCarriageReturns(Path file, Path scratch) throws IOException {
        return file.toString().endsWith("_crlf.csv")
                ? Files.writeString(
                        scratch.resolve(file.getFileName()),
                        Files.readString(file).replaceAll("\r?\n", "\r\n"))
                : file;
    }

    private static void report(String set, Set<Path> right, Set<Path> files) {
        System.out.println(
                set + ": " + Sets.intersection(right, files).size() + " of " + files.size() + " files as annotated");
    }

    private static Set<Path> right(Map<Path, ExpectedTable> cases) throws IOException {
        Set<Path> right = new HashSet<>();
        for (Map.Entry<Path, ExpectedTable> each : cases.entrySet()) {
            List<String> differences = differences(each.getKey(), each.getValue());
            if (differences.isEmpty()) {
                right.add(each.getKey());
            }
            differences.forEach(difference -> System.out.println(each.getKey().getFileName() + ": " + difference));
        }
        return right;
    }

    private static List<String> differences(Path file, ExpectedTable expected) throws IOException {
        try (Scratch scratch = new Scratch();
                Weft weft = Weft.open(scratch.folder())) {
            weft.add("s", file.toString(), new Cancellation()).close();
            String sql = "SELECT * FROM s.\"" + MoreFiles.getNameWithoutExtension(file) + "\"";
            try (Result result = weft.sql(sql, new Cancellation())) {
                return expected.differences(
                        result.fields().stream().map(Field::name).toList(), result.toList());
            }
        } catch (WeftException unread) {
            return List.of(String.valueOf(unread.getMessage()));
        }
    }
}
