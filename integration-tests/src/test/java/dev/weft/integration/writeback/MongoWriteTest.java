package dev.weft.integration.writeback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.model.IndexOptions;
import dev.weft.integration.servers.MongoDbDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MongoWriteTest {
    @TempDir
    Path folder;

    @Test
    void keepsTypesAndAllOtherFields() {
        try (MongoDbDatabase database = new MongoDbDatabase()) {
            database.insert(
                    "c",
                    """
                    {_id: ObjectId('65a000000000000000000001'), i: 1, l: NumberLong(1), d: 1.5, m: NumberDecimal('1.50'),
                    zip: '1', at: ISODate('2024-01-01T00:00:00Z'), home: {town: 'Bern', secret: 1}, tags: [1, 2], gone: 1}""",
                    "{_id: ObjectId('65a000000000000000000002'), i: 2, zip: null}",
                    "{_id: ObjectId('65a000000000000000000003'), home: 'none'}");
            try (Bench bench = new Bench(folder, database.location(), "c.home.secret")) {
                String id = "65a00000000000000000000";
                for (String column : List.of("i", "l", "d", "m", "zip")) {
                    bench.correct("c", id + 1, column, "7");
                }
                bench.correct("c", id + 1, "at", "2025-02-03 04:05:06+00");
                bench.correct("c", id + 1, "\"home.town\"", "$zip");
                bench.correct("c", id + 1, "gone", null);
                bench.correct("c", id + 2, "i", "5000000000");
                bench.correct("c", id + 2, "zip", "0123");
                bench.correct("c", id + 2, "\"home.town\"", "Chur");
                bench.correct("c", id + 3, "\"home.town\"", "Biel");
                List<String> before = bench.sql("SELECT * FROM s.c ORDER BY _id");

                assertThat(bench.apply())
                        .filteredOn(state -> !state.equals("written"))
                        .containsExactly("skipped: writing home.town would replace other values of the document");
                assertThat(database.database()
                                .getCollection("c", BsonDocument.class)
                                .find()
                                .limit(2)
                                .into(new ArrayList<>()))
                        .containsExactly(BsonDocument.parse("""
                                {_id: ObjectId('65a000000000000000000001'), i: 7, l: NumberLong(7), d: 7.0,
                                m: NumberDecimal('7.00'), zip: '7', at: ISODate('2025-02-03T04:05:06Z'),
                                home: {town: '$zip', secret: 1}, tags: [1, 2], gone: null}"""), BsonDocument.parse("""
                                {_id: ObjectId('65a000000000000000000002'), i: NumberLong(5000000000), zip: '0123',
                                home: {town: 'Chur'}}"""));
                assertThat(bench.sql("SELECT * FROM s.c ORDER BY _id")).isEqualTo(before);
                assertThat(bench.states())
                        .filteredOn(state -> !state.equals("confirmed"))
                        .containsExactly("applied");
            }
        }
    }

    @Test
    void saysWhatAFailureLeftWritten() {
        try (MongoDbDatabase database = new MongoDbDatabase()) {
            database.insert("c", "{_id: 1, mail: 'a'}", "{_id: 2, mail: 'b'}", "{_id: 3, mail: 'c'}");
            database.database()
                    .getCollection("c")
                    .createIndex(new Document("mail", 1), new IndexOptions().unique(true));
            boolean hasTransactions =
                    database.database().runCommand(new Document("hello", 1)).containsKey("setName");
            try (Bench bench = new Bench(folder, database.location())) {
                bench.correct("c", "1", "mail", "x");
                bench.correct("c", "2", "mail", "c");

                assertThatThrownBy(bench::apply)
                        .hasMessageContainingAll(
                                "row 2 of s.c",
                                "duplicate key",
                                hasTransactions ? "Nothing was written" : "stay written");
                assertThat(bench.states()).containsExactly(hasTransactions ? "applied" : "confirmed", "applied");
                assertThat(bench.steps().stream().anyMatch(step -> step.contains("1 correction written")))
                        .isEqualTo(!hasTransactions);

                bench.correct("c", "2", "mail", "y");
                bench.correct("c", "3", "_id", "4");
                assertThat(bench.apply()).endsWith("written", "skipped: MongoDB lets no _id change");
            }
        }
    }
}
