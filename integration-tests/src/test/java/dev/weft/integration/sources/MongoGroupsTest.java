package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.Test;

/** Where the server's own groups and order would differ from SQL's. */
class MongoGroupsTest extends MongoFixture {
    private void assertPushed(String sql, String... rows) {
        assertThat(analyst.rows(sql)).as(sql).containsExactly(rows).isEqualTo(analyst.rowsWithoutPushdown(sql));
        assertThat(analyst.fetchedFrom("doc", sql)).as(sql).isEqualTo(rows.length);
    }

    @Test
    void aSumOfIntegersPassesSixtyFourBits() {
        mongo.insert("t", "{n: NumberLong('9223372036854775807')}", "{n: NumberLong('9223372036854775807')}", "{n: 1}");
        assertPushed("SELECT sum(n) FROM doc.t", "18446744073709551615");
    }

    @Test
    void numbersOfSeveralTypesAreOneKindOfNumber() {
        mongo.insert(
                "t",
                "{p: 2, d: NumberDecimal('-0.00')}",
                "{p: NumberLong(3), d: NumberDecimal('0.007')}",
                "{p: 0.5, d: NumberDecimal('1.25')}",
                "{p: 2.0, d: 0}");
        assertPushed("SELECT count(p), sum(p), sum(d), avg(d) FROM doc.t", "4|7.5|1.257|0.31425");
        assertPushed("SELECT p, count(*) FROM doc.t GROUP BY p ORDER BY p LIMIT 9", "0.5|1", "2.0|2", "3.0|1");
        assertPushed("SELECT d, count(*) FROM doc.t GROUP BY d ORDER BY d LIMIT 1", "0|2");
    }

    @Test
    void aSumThatDecimal128WouldRoundIsLeftToTheEngine() {
        String large = "{d: NumberDecimal('9999999999999999999999999999999.999')}";
        mongo.insert("t", large, large);
        assertThat(analyst.rows("SELECT sum(d) FROM doc.t")).containsExactly("19999999999999999999999999999999.998");
    }

    @Test
    void notANumberIsTheLargest() {
        mongo.insert("t", "{g: 1, x: NaN}", "{g: 1, x: 1.5}", "{g: 1}", "{g: 2, x: NaN}", "{g: 3, x: Infinity}");
        assertPushed(
                "SELECT min(x), max(x) FROM doc.t GROUP BY g ORDER BY g LIMIT 9",
                "1.5|NaN",
                "NaN|NaN",
                "Infinity|Infinity");
        assertPushed("SELECT x FROM doc.t ORDER BY x LIMIT 3", "1.5", "Infinity", "NaN");
        assertPushed("SELECT x FROM doc.t ORDER BY x DESC NULLS LAST LIMIT 3", "NaN", "NaN", "Infinity");
    }

    @Test
    void objectIdsNestedFieldsAndTakenNamesAreKeptApart() {
        String owner = "65f1a2b3c4d5e6f708192a3b";
        mongo.insert(
                "t",
                "{o: ObjectId('" + owner + "'), a: {b: 1}, c0: 'x', 'd.e': 5}",
                "{a: {b: null}, c0: 'y'}",
                "{a: 3}");
        assertPushed("SELECT o, count(*) FROM doc.t GROUP BY o ORDER BY o LIMIT 9", owner + "|1", "null|2");
        assertPushed("SELECT sum(CASE WHEN o = '" + owner + "' THEN 1 END), max(o) FROM doc.t", "1|" + owner);
        assertPushed("SELECT \"a.b\", count(*) FROM doc.t GROUP BY 1 ORDER BY 1 LIMIT 9", "1|1", "null|2");
        assertPushed("SELECT c0, \"d.e\" FROM doc.t ORDER BY \"a.b\" LIMIT 1", "x|5");
    }

    @Test
    void whatTheServerSeesOtherwiseIsLeftToTheEngine() {
        mongo.insert("t", "{n: 7, s: 'a', list: [{x: 1}]}", "{n: '7', s: 'A', list: {x: 1}}", "{n: 'N/A', s: 'b'}");
        assertThat(analyst.rows("SELECT n, count(*) FROM doc.t GROUP BY n")).containsExactlyInAnyOrder("7|2", "null|1");
        assertThat(analyst.rows("SELECT count(\"list.x\") FROM doc.t")).containsExactly("1");
        mongo.database()
                .runCommand(Document.parse(
                        "{create: 'v', viewOn: 't', pipeline: [], collation: {locale: 'en', strength: 1}}"));
        assertThat(analyst.rows("SELECT DISTINCT s FROM doc.v ORDER BY s LIMIT 9"))
                .containsExactly("A", "a", "b");
    }

    @Test
    void aLongListOfKeysIsLookedUpInTheIndexBeforeGrouping() {
        mongo.insert("t", "{id: 5}", "{id: 5}", "{id: 200000}");
        mongo.database().getCollection("t").createIndex(new Document("id", 1));
        String keys =
                IntStream.rangeClosed(1, 100_000).mapToObj(String::valueOf).collect(Collectors.joining(","));
        assertThat(analyst.rows(
                        "SELECT * FROM (SELECT id, count(*) FROM doc.t GROUP BY id) g WHERE id IN (" + keys + ")"))
                .containsExactly("5|2");
        Document use = mongo.database()
                .getCollection("t")
                .aggregate(List.of(Document.parse("{$indexStats: {}}"), Document.parse("{$match: {name: 'id_1'}}")))
                .first();
        assertThat(use.getEmbedded(List.of("accesses", "ops"), Long.class)).isPositive();
    }
}
