package dev.weft.benchmarks.review;

import com.opencsv.CSVWriter;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A person who knows every right value, and fills in worksheets. */
public final class Oracle {
    /** A cell as a worksheet names it. */
    public record Asked(String table, String row, String column) {}

    private Oracle() {}

    /**
     * Asks for a worksheet, answers all of it and hands it back.
     *
     * @param truth a cell's right value, or the empty text for none
     */
    public static List<Asked> answer(Weft weft, String query, int budget, Function<Asked, String> truth, Path worksheet)
            throws IOException {
        Result questions = weft.reviewAsk(query, budget, new Cancellation());
        List<String> names = questions.fields().stream().map(Field::name).toList();
        List<Asked> asked = new ArrayList<>();
        try (CSVWriter sheet = new CSVWriter(Files.newBufferedWriter(worksheet))) {
            sheet.writeNext(new String[] {"question", "answer"});
            for (List<@Nullable Object> line : questions.toList()) {
                Function<String, String> field = name -> String.valueOf(line.get(names.indexOf(name)));
                Asked cell = new Asked(field.apply("table"), field.apply("row"), field.apply("column"));
                String right = truth.apply(cell);
                sheet.writeNext(new String[] {field.apply("question"), right.isEmpty() ? "NULL" : right}, false);
                asked.add(cell);
            }
        }
        if (!asked.isEmpty()) {
            weft.reviewAnswer(worksheet, new Cancellation()).close();
        }
        return asked;
    }
}
