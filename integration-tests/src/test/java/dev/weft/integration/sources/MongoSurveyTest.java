package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.Test;

/** Letting the server search for news finds the columns that reading everything finds, as is done for a view. */
class MongoSurveyTest extends MongoFixture {
    private static final String USUAL =
            "{a: 1, s: 'x', o: {p: true}, list: [1], none: null, d: NumberDecimal('1.5'), x: 0.5}";

    private void insert(int copies, String document) {
        mongo.insert("t", Collections.nCopies(copies, document).toArray(String[]::new));
    }

    @Test
    void eachKindOfLateChangeIsFoundAndSoIsItsRemoval() {
        insert(1100, USUAL);
        mongo.database().createView("v", "t", List.of());
        List<String> before = analyst.columns("SELECT * FROM doc.t");
        for (String late : List.of(
                "{late: null}",
                "{a: 2.5}",
                "{a: 'seven'}",
                "{a: [1]}",
                "{o: {q: 1}}",
                "{o: 5}",
                "{o: {p: {r: 1}}}",
                "{list: ['x']}",
                "{list: [[1]]}",
                "{none: {}}",
                "{d: NumberDecimal('100.125')}",
                "{x: NumberLong('9007199254740993')}",
                "{'o.p': 1}")) {
            mongo.insert("t", "{_id: ObjectId('000000000000000000000000'), " + late.substring(1));
            assertThat(analyst.columns("SELECT * FROM doc.t"))
                    .as(late)
                    .isNotEqualTo(before)
                    .isEqualTo(analyst.columns("SELECT * FROM doc.v"));
            mongo.database()
                    .getCollection("t")
                    .deleteOne(Document.parse("{_id: ObjectId('000000000000000000000000')}"));
        }
        assertThat(analyst.columns("SELECT * FROM doc.t")).isEqualTo(before);
    }

    @Test
    void aCollectionThatKeepsChangingItsFormLosesNoField() {
        for (int form = 0; form < 7; form++) {
            insert(1000, "{f" + form + ": 1}");
        }
        assertThat(analyst.columns("SELECT * FROM doc.t")).hasSize(8).endsWith("f6 bigint");
    }

    @Test
    void documentsWithNothingNewStayInTheServer() {
        insert(5000, "{a: 1, o: {s: 'x', list: [1, null]}}");
        mongo.insert("t", "{late: 1}");
        mongo.database().runCommand(new Document("profile", 2));
        assertThat(analyst.rows("SELECT count(late) FROM doc.t")).containsExactly("1");
        mongo.database().runCommand(new Document("profile", 0));
        int sent = mongo.database().getCollection("system.profile").find().into(new ArrayList<>()).stream()
                .mapToInt(call -> call.getInteger("nreturned", 0))
                .sum();
        assertThat(sent).isBetween(1000, 1100);
    }
}
