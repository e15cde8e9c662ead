package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.count.Counting;
import dev.weft.cleaning.detect.Related;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.score.CellScores;
import dev.weft.cleaning.score.Scorer;
import dev.weft.cleaning.score.TableScores;
import dev.weft.mediator.Lake;
import dev.weft.mediator.RawSession;
import dev.weft.mediator.federation.Session;
import dev.weft.mediator.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table's size decides who counts it, and not what is found. */
class CountingTest {
    private static final TableName TABLE = TableName.of("lake", "staff");

    @TempDir
    Path root;

    @Test
    void theEngineFindsWhatOneReadDoes() {
        Staff staff = new Staff(7, 1200, 0.03);
        List<CellAnswer> answers = new ArrayList<>();
        for (int row = 0; row < 300; row++) {
            for (String name : List.of("city", "state")) {
                int column = Staff.COLUMNS.indexOf(name);
                String right = staff.clean.get(row).get(column);
                String was = staff.dirty.get(row).set(column, right);
                if (!was.equals(right)) {
                    answers.add(new CellAnswer(String.valueOf(row + 1), name, Strings.emptyToNull(was), right));
                }
            }
        }
        // No detector doubts a weight in the usual unit, so only these answers lead to the others.
        for (int row = 300; row < 304; row++) {
            String was = staff.clean.get(row).get(9);
            staff.dirty.get(row).set(9, was.replace("kg", "kilos"));
            answers.add(new CellAnswer(String.valueOf(row + 1), "weight", was, was.replace("kg", "kilos")));
        }
        try (Lake lake = new Lake(root)) {
            staff.write(lake, "staff");
        }
        Workspace workspace = new Workspace(root);
        workspace.prepare();
        try (RawSession raw = new RawSession(workspace)) {
            Session session = raw.session;
            List<List<Object>> read = doubted(session, workspace, Counting.Limits.USUAL, List.of());
            assertThat(read).hasSizeGreaterThan(200);
            assertThat(doubted(session, workspace, new Counting.Limits(0, 50_000), List.of()))
                    .isEqualTo(read);

            // Here the columns of names, phones, salaries and dates have too many values to be listed.
            assertThat(cells(doubted(session, workspace, new Counting.Limits(0, 500), List.of())))
                    .isEqualTo(cells(read));

            List<List<Object>> taught = doubted(session, workspace, Counting.Limits.USUAL, answers);
            assertThat(taught).hasSizeGreaterThan(read.size() + 1000);
            assertThat(doubted(session, workspace, new Counting.Limits(0, 50_000), answers))
                    .isEqualTo(taught);
        }
    }

    private static List<List<Object>> cells(List<List<Object>> doubted) {
        return doubted.stream().map(row -> row.subList(0, 3)).toList();
    }

    private static List<List<Object>> doubted(
            Session session, Workspace workspace, Counting.Limits limits, List<CellAnswer> answers) {
        TableSchema schema = session.schema(TABLE);
        RowKey key = new RowKey(RowKey.Origin.DISCOVERED, List.of("id"));
        RelNode read = session.scan(TABLE);
        RelNode rows = Keyed.withNames(session, read, session.hold(read), key);
        Path file = workspace.cache().resolve(Objects.hash(limits, answers) + ".parquet");
        TableScores summary = new Scorer(session, new Related(List.of(), List.of()), Map.of(), Map.of(), limits)
                .score(schema, rows, session.count(rows), key, answers, file);
        return session.run(new CellScores(summary, key, file, schema, List.of())
                        .cells(session)
                        .sort(0, 2)
                        .build())
                .toList();
    }
}
