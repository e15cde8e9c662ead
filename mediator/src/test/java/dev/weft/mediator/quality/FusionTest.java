package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Lake;
import dev.weft.mediator.SqlOptions;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FusionTest {

    @AutoClose
    private Lake lake;

    @BeforeAll
    void write(@TempDir Path root) {
        lake = new Lake(root);
        lake.write(
                "people",
                "id,ssn,origin,name,city,street,age,boss",
                "9,x,web,J.,Oslo,Storgata,30,",
                "10,x,crm,John,Bergen,Bryggen,41,20",
                "11,x,fax,Bill,Bergen,,34,21",
                "20,y,web,Ann,,,50,11",
                "21,y,crm,Ann,Rome,Corso,52,",
                "30,,web,Eve,Bern,Gasse,20,10",
                "31,,web,Eve,Bern,Gasse,20,77");
        lake.write("orders", "no,person", "1,9", "2,11", "3,21", "4,30", "5,", "6,99");
        lake.write("donors", "id,NAME,gift", "9,Ann,5", "10,Zed,7");
    }

    private String fuse(String body) {
        return lake.notes("CREATE OR REPLACE FUSION f ON " + body);
    }

    @Test
    void makesOneRowOfEachClusterAndListsWhatIsUnresolved() {
        assertThat(fuse("lake.people KEY (id) BY (ssn)"))
                .contains("7 in, 4 out", "Unresolved conflicts: 7 (age 2, origin 2, boss 1, name 1, street 1)");
        assertThat(lake.sortedRows("SELECT fused_id, id, name, city FROM f"))
                .containsExactly(
                        "[20, 20, Ann, Rome]", "[30, 30, Eve, Bern]", "[31, 31, Eve, Bern]", "[9, 9, J., Bergen]");
        assertThat(lake.sortedRows("SELECT * FROM f.conflicts WHERE \"column\" = 'name'"))
                .containsExactly("[9, name, [J., John, Bill], J.]");
        assertThat(lake.sortedRows("SELECT row, fused_id FROM f.keys WHERE row IN ('11', '21', '31')"))
                .containsExactly("[11, 9]", "[21, 20]", "[31, 31]");
        assertThat(lake.sortedRows("SELECT * FROM f WHERE id < 30"))
                .containsExactly(
                        "[20, 20, y, web, Ann, Rome, Corso, 50, 11]", "[9, 9, x, web, J., Bergen, Storgata, 30, 20]");
        assertThat(lake.sortedRows("SELECT count(*) FROM f.votes")).containsExactly("[0]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            age USING MIN                                   | 30, 50, 20
            age USING MAX                                   | 41, 52, 20
            age USING SUM                                   | 105, 102, 20
            age USING MEAN                                  | 35.0, 51.0, 20.0
            age USING MEDIAN, MAX                           | 34, 52, 20
            street USING FIRST                              | Bryggen, Corso, Gasse
            street USING WITH_NULL, FIRST                   | Bryggen, Corso, Gasse
            street USING WITH_NULL, LAST                    | Storgata, null, Gasse
            street USING WITH_NULL, MOST_FREQUENT, WITHOUT_NULL, LAST | Storgata, Corso, Gasse
            name USING CONSTANT('?')                        | ?, Ann, Eve
            city USING ALL                                  | [Bergen, Bergen, Oslo], [Rome], [Bern]
            city USING DISTINCT                             | [Bergen, Oslo], [Rome], [Bern]
            name USING CUSTOM(array_to_string(candidates, '/')) | John/Bill/J., Ann/Ann, Eve
            age USING CUSTOM((SELECT max(a) - min(a) FROM unnest(candidates) a)) | 11, 2, 0
            name USING SHORTEST                             | J., Ann, Eve
            name USING LONGEST, MIN                         | Bill, Ann, Eve
            street USING PREFER('fax', 'web')               | Storgata, Corso, Gasse
            name USING MIN(age)                             | J., Ann, Eve
            name USING CORRESPONDING(age) RESOLVE age USING MEDIAN | Bill, Ann, Eve
            city USING MOST_FREQUENT WEIGHT 'crm' 0.5 WEIGHT 'fax' 0.4 FOR city | Oslo, Rome, Bern
            """)
    void resolves(String clause, String expected) {
        String column = clause.substring(0, clause.indexOf(' '));
        // The sources are in order: crm, fax, web.
        fuse("lake.people KEY (id) BY (ssn) SOURCE origin RESOLVE " + clause);
        String query = "SELECT " + column + " FROM f WHERE id <> 31 ORDER BY id";
        assertThat(lake.sql(query).stream().map(row -> row.get(0)).toList()).hasToString("[" + expected + "]");
    }

    @Test
    void votesAsInTheThesis() {
        fuse("""
                lake.people KEY (id) BY (ssn) SOURCE origin
                RESOLVE name USING VOTE(voter LIKE '%.' AND candidate LIKE rtrim(voter, '.') || '%')
                WEIGHT 'web' 0.8 WEIGHT 'crm' 0.5 WEIGHT 'fax' 0.8""");
        assertThat(lake.sortedRows("SELECT name FROM f WHERE ssn = 'x'")).containsExactly("[John]");
        assertThat(lake.sortedRows("SELECT value, round(belief * 12000) FROM f.votes"))
                .containsExactly("[Bill, 4000.0]", "[J., 2000.0]", "[John, 5000.0]");
        assertThat(lake.sortedRows("SELECT name, cleanliness(name) > 0 FROM f WHERE ssn = 'x'"))
                .containsExactly("[John, true]");
        fuse("lake.people KEY (id) BY (ssn) SOURCE origin RESOLVE name USING VOTE WEIGHT 'crm' 0.5");
        assertThat(lake.sortedRows("SELECT candidates FROM f.conflicts WHERE \"column\" = 'name'"))
                .containsExactly("[[Bill, J.]]");
    }

    @Test
    void votesInManyClustersAtOnce() {
        lake.write("ballots", "id,k,x", 3_000, id -> id + "," + id % 1_000 + "," + (id <= 1_000 ? "rare" : "usual"));
        fuse("lake.ballots KEY (id) BY (k) RESOLVE x USING VOTE");
        assertThat(lake.sortedRows("SELECT x, count(*) FROM f GROUP BY x")).containsExactly("[usual, 1000]");
    }

    @Test
    void mergesArraysDocumentsAndDottedColumns() {
        fuse("""
                (SELECT * FROM (VALUES
                  (1, 1, ARRAY['b', 'a'], '[{"k": "home", "n": 1}, {"k": "work", "n": 2}]'::jsonb, 'a', 1),
                  (2, 1, ARRAY['a', 'Cc', 'c'], '[{"k": "home", "n": 3}, {"n": 4}]'::jsonb, 'b', 2),
                  (3, 1, NULL, NULL, NULL, NULL),
                  (4, 2, ARRAY['z', 'z'], '{"k": 1}'::jsonb, 'c', 3)) v (id, k, tags, docs, "at.city", "at.zip")
                 CROSS JOIN LATERAL (SELECT tags AS once, tags AS grouped, docs AS every) w) KEY (id) BY (k)
                RESOLVE tags, every USING MERGE RESOLVE once USING MERGE_DISTINCT
                RESOLVE grouped USING GROUP(lower(left(element, 1)) USING LONGEST)
                RESOLVE docs USING GROUP(element ->> 'k' USING MAX((element ->> 'n')::int))
                RESOLVE at USING MAX RESOLVE at.zip USING SUM""");
        assertThat(lake.sortedRows("SELECT tags, once, grouped, \"at.city\", \"at.zip\" FROM f"))
                .containsExactly(
                        "[[b, a, a, Cc, c], [Cc, a, b, c], [b, a, Cc], b, 3]", "[[z, z], [z, z], [z, z], c, 3]");
        assertThat(lake.sortedRows("SELECT docs::text, jsonb_array_length(every) FROM f WHERE id = 1"))
                .containsExactly("[[{\"k\": \"work\", \"n\": 2}, {\"k\": \"home\", \"n\": 3}, {\"n\": 4}], 4]");
        assertThat(lake.sortedRows("SELECT grouped, cleanliness(grouped) FROM f"))
                .containsExactly("[[b, a, Cc], 1.0]", "[[z, z], 1.0]");
    }

    @Test
    void updatesForeignKeysAndSelfReferences() {
        fuse("lake.people KEY (id) BY (ssn) REFERENCED BY lake.orders (person) REFERENCED BY lake.people (boss)");
        assertThat(lake.sortedRows("TABLE f.orders"))
                .containsExactly("[1, 9]", "[2, 9]", "[3, 20]", "[4, 30]", "[5, null]", "[6, 99]");
        assertThat(lake.sortedRows("SELECT id, boss FROM f"))
                .containsExactly("[20, 9]", "[30, 9]", "[31, 77]", "[9, 20]");
        assertThat(lake.sortedRows("SELECT * FROM f.conflicts WHERE \"column\" = 'boss'"))
                .isEmpty();
        assertThat(lake.sortedRows("SELECT count(*) FROM f.orders WHERE cleanliness(person) > 0"))
                .containsExactly("[6]");
    }

    @Test
    void updatesAForeignKeyOfSeveralColumns() {
        lake.write("rooms", "house,room,code", "a,1,x", "b,2,x", "b,1,y");
        lake.write("stays", "stay,house,room", "1,b,2", "2,b,1", "3,a,2");
        fuse("lake.rooms KEY (house, room) BY (code) REFERENCED BY lake.stays (house, room) AS visits");
        assertThat(lake.sortedRows("TABLE f.visits")).containsExactly("[1, a, 1]", "[2, b, 1]", "[3, a, 2]");
    }

    @Test
    void updatesAForeignKeyThatTheProfileFound(@TempDir Path root) {
        try (Lake shop = new Lake(root)) {
            shop.write("customers", "customer_id,email", 60, id -> id + ",m" + (id - 1) / 2);
            shop.write("orders", "order_id,customer_id", 180, no -> (1000 + no) + "," + (no % 60 + 1));
            shop.profile();
            shop.sql("CREATE FUSION c ON lake.customers BY (email)");
            assertThat(shop.sql(
                            "SELECT count(*), count(DISTINCT customer_id) FROM c.orders JOIN c USING (customer_id)"))
                    .hasToString("[[180, 30]]");
        }
    }

    @Test
    void fetchesOnlyTheClustersThatCanMeetAConditionAndPassesAMisfitThatIsAlone() {
        lake.write("many", "id,k,x,n", 2_001, id -> id + ",k" + id / 2 + ",x" + id + "," + (id == 1 ? "abc" : id));
        fuse("lake.many KEY (id) BY (k) RESOLVE x, n USING MAX");
        assertThat(lake.sortedRows("SELECT id, x FROM f WHERE x = 'x20'")).isEmpty();
        assertThat(lake.sortedRows("SELECT id, x FROM f WHERE x = 'x21'")).containsExactly("[20, x21]");
        assertThat(analysis("SELECT id FROM f WHERE x = 'x21'")).contains("rows in 2,");
        assertThat(lake.sortedRows("SELECT n, cleanliness(n) < 1 FROM f WHERE id = 1"))
                .containsExactly("[abc, true]");
    }

    private String analysis(String query) {
        SqlOptions analyze = SqlOptions.DEFAULT.withAnalyze(true);
        return lake.sql(query, analyze).toString();
    }

    @Test
    void removesDuplicatesInOneStatement() {
        assertThat(
                        fuse(
                                "lake.people KEY (id) SIMILARITY jaro_winkler(a.name, b.name) THRESHOLD 0.99 RESOLVE age USING MAX"))
                .contains("7 in, 5 out");
        assertThat(lake.sortedRows("SELECT fused_id, age FROM f WHERE name IN ('Ann', 'Eve')"))
                .containsExactly("[20, 52]", "[30, 20]");
    }

    @Test
    void fusesTwoInputsWhoseColumnsDifferAndWhoseKeysOverlap() {
        lake.sql("""
                CREATE MATCH same ON lake.people p KEY (id), lake.donors d KEY (id)
                SIMILARITY jaro_winkler(p.name, d.name) THRESHOLD 0.99 BLOCK BY (name)""");
        fuse("same RESOLVE id USING PREFER(d) REFERENCED BY lake.orders (person) TO p");
        assertThat(lake.sortedRows("SELECT id, name, city, gift FROM f WHERE gift > 0"))
                .containsExactly("[10, Zed, null, 7]", "[9, Ann, Rome, 5]");
        assertThat(lake.sortedRows("SELECT no, name FROM f.orders JOIN f ON person = fused_id"))
                .containsExactly("[1, J.]", "[2, Bill]", "[3, Ann]", "[4, Eve]");
        assertThat(
                        lake.sortedRows(
                                "SELECT source, row FROM f.keys JOIN f USING (fused_id) WHERE name = 'Ann' AND cleanliness(name) > 0"))
                .containsExactly("[d, 9]", "[p, 20]", "[p, 21]");
    }

    @Test
    void anAnswerWinsAndLineageLeadsToTheChosenCell() {
        lake.write(
                "firms",
                "id,vat,title,staff",
                "1,a,Acme,1",
                "2,a,Acme,2",
                "3,a,Acne,4",
                "4,b,Bolt,8",
                "5,b,Bolt Ltd,16");
        fuse("lake.firms BY (vat) RESOLVE title USING MOST_FREQUENT, LONGEST RESOLVE staff USING SUM");
        String query = "SELECT title, staff FROM f ORDER BY id";
        assertThat(why(query, 2, "title")).contains("Bolt Ltd").doesNotContain("Bolt,", "vat");
        assertThat(why(query, 2, "staff")).contains(", 8,", ", 16,").doesNotContain("Bolt");
        assertThat(lake.weft.reviewAsk(query, 3, new Cancellation()).toList()).isNotEmpty();
        lake.weft.correct("lake.firms", "3", "title", "Acne", new Cancellation());
        lake.weft.correct("lake.firms", "4", "title", "Bo", new Cancellation());
        lake.weft.correct("lake.firms", "4", "staff", "9", new Cancellation());
        assertThat(lake.sortedRows(query)).containsExactly("[Acne, 7]", "[Bo, 25]");
        assertThat(lake.sortedRows("SELECT cleanliness(title) FROM f")).containsExactly("[1.0]", "[1.0]");
    }

    private String why(String query, int row, String column) {
        return lake.weft
                .why(query, row, column, SqlOptions.DEFAULT, new Cancellation())
                .toList()
                .toString();
    }

    @Test
    void explainsWhereItSitsAndWhatItChanged() {
        fuse("lake.people KEY (id) BY (ssn)");
        assertThat(analysis("SELECT city FROM f WHERE ssn = 'x' AND city = 'Bergen'"))
                .contains("resolves 2 of 8 columns", "after the conditions on ssn", "before the conditions on city")
                .contains("rows in 3, rows out 1, cells changed 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            BY (ssn) RESOLVE nmae USING MIN                  | There is no column nmae
            BY (ssn) RESOLVE name USING SUM                  | SUM needs numbers, and this is text
            BY (ssn) RESOLVE name USING MERGE                | Only arrays and JSON
            BY (ssn) RESOLVE name USING MIN, LONGEST         | MIN leaves one value
            BY (ssn) RESOLVE name USING BIGGEST              | one of MIN, MAX
            BY (ssn) RESOLVE age USING CONSTANT('old')       | old
            BY (ssn) RESOLVE name USING VOTE(length(voter))  | must be true or false
            BY (ssn) RESOLVE name USING MIN RESOLVE name USING MAX | resolved twice
            BY (ssn) RESOLVE name USING CORRESPONDING(city) RESOLVE city USING CORRESPONDING(name) | name -> city -> name
            BY (ssn) RESOLVE name USING CORRESPONDING(age) RESOLVE age USING SUM | is computed
            BY (ssn) RESOLVE name USING PREFER(web)          | One input is one source
            BY (ssn) SOURCE origin WEIGHT 'web' 2            | from 0 to 1
            BY (ssn) REFERENCED BY lake.orders (who)         | There is no column who
            BY (ssn) REFERENCED BY lake.orders (person) AS keys | already has a table keys
            RESOLVE name USING MIN                           | This is no match
            """)
    void refusesWhatCannotWorkAndShowsThePlace(String clauses, String message) {
        assertThatThrownBy(() -> fuse("lake.people KEY (id) " + clauses))
                .isInstanceOf(WeftException.class)
                .hasMessageContainingAll(message, "^");
    }

    @Test
    void refusesAKeyThatRepeats() {
        assertThatThrownBy(() -> fuse("lake.people KEY (name) BY (ssn)"))
                .hasMessageContaining("2 rows have the KEY Ann");
    }
}
