package dev.weft.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.integration.servers.MongoDbDatabase;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.AskOptions;
import dev.weft.mediator.Labeller;
import dev.weft.mediator.MatchRequest;
import dev.weft.mediator.Matches;
import dev.weft.mediator.PairQuestion;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Firm n of a table is the document with the id "d" and n. */
class LabelsAcrossStoresTest {
    private static final int FIRMS = 40;

    private final Cancellation never = new Cancellation();

    @Test
    void answersHoldThroughUpdatesAndTheMatchTakesInNewRows(@TempDir Path folder) throws SQLException {
        try (PostgresDatabase postgres = new PostgresDatabase();
                MongoDbDatabase mongo = new MongoDbDatabase();
                Weft weft = Weft.open(folder)) {
            Random random = new Random(3);
            List<String> rows = new ArrayList<>();
            List<String> documents = new ArrayList<>();
            for (int firm = 1; firm <= FIRMS; firm++) {
                String name = "x" + Long.toHexString(random.nextLong());
                rows.add("(" + firm + ", '" + name + " Ltd', 'Town " + firm % 5 + "')");
                documents.add("{_id: 'd" + firm + "', firm: '" + name + "', address: {town: 'Town " + firm % 5 + "'}}");
            }
            postgres.execute("CREATE TABLE firms (no int PRIMARY KEY, name text, city text); INSERT INTO firms VALUES "
                    + String.join(", ", rows));
            mongo.insert("leads", documents.toArray(String[]::new));
            weft.add("pg", postgres.location(), never).close();
            weft.add("mongo", mongo.location(), never).close();
            Matches matches = weft.matches(Progress.NONE, never);
            assertThat(matches.create(MatchRequest.of("same", "pg.firms", "mongo.leads"))
                            .notes()
                            .toString())
                    .contains("name ~ firm", "city ~ address.town");

            Labeller labeller = matches.labeller("same", Optional.empty());
            for (PairQuestion question : labeller.questions(AskOptions.of(10)).questions()) {
                labeller.answer(question.id(), question.rightId().equals("d" + question.leftId()));
            }
            labeller.say("1", "d1", "yes").close();
            postgres.execute(
                    "UPDATE firms SET name = 'Renamed', city = 'Moved' WHERE no = 1; INSERT INTO firms VALUES (41, 'Harbourtools Ltd', 'Town 1')");
            mongo.insert("leads", "{_id: 'd41', firm: 'Harbourtools', address: {town: 'Town 1'}}");

            assertThat(matches.labels("same").toList())
                    .hasSizeGreaterThanOrEqualTo(10)
                    .allMatch(label -> label.contains("applies"));
            assertThat(matches.show("same", false).toList())
                    .hasSize(FIRMS + 1)
                    .allSatisfy(pair -> assertThat(pair.get(1)).isEqualTo("d" + pair.get(0)));
        }
    }
}
