package dev.weft.integration.federation;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.weft.adapters.data.Cancellation;
import dev.weft.benchmarks.differential.Referee;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One paragraph of a file of cases: a line of comment, a query and, after {@code ----}, what came of it. */
record PlanCase(String title, String sql) {
    private static final String RULE = "\n----";

    static List<PlanCase> read(Path file) throws IOException {
        return Splitter.on("\n\n")
                .trimResults()
                .splitToStream(Files.readString(file))
                .map(paragraph -> Splitter.on(RULE).splitToList(paragraph).get(0))
                .map(head -> Splitter.on('\n').limit(2).splitToList(head))
                .map(lines -> new PlanCase(lines.get(0), lines.get(1)))
                .toList();
    }

    /** The paragraph with the answer, and with what each store was sent. Estimates and times are left out. */
    String run(Weft weft, Referee referee) {
        String answer = weft.sql(sql, new Cancellation()).toList().stream()
                .map(row -> row.stream().map(String::valueOf).collect(joining(" | ", "", "\n")))
                .collect(joining());
        String sent = referee.analyze(sql)
                .lines()
                .takeWhile(line -> !line.startsWith("The rest"))
                .filter(line -> !line.contains("streamed"))
                .map(line -> line.replaceFirst("estimated rows.*real rows ([\\d,]+), bytes.*", "$1 rows") + "\n")
                .collect(joining());
        return title + "\n" + sql + RULE + " answer\n" + answer + "---- sent\n" + sent;
    }
}
