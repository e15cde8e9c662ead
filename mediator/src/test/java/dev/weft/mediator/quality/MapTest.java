package dev.weft.mediator.quality;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Lake;
import dev.weft.mediator.SqlOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MapTest {

    @AutoClose
    private Lake lake;

    private List<String> report;

    @BeforeAll
    void map(@TempDir Path root) {
        lake = new Lake(root);
        write(
                "grants",
                "no,sponsor,state,firm,amount",
                List.of(
                        "1,Ann,OH,Acme,10",
                        "2,Ann,,Bolt,20",
                        "3,Bo,TX,Acme,30",
                        "4,Bo,UT,,40",
                        "5,,NY,Acme,50",
                        "6,Bo,UT,Acme,60"));
        write("register", "title,city,parent", List.of("Acme,Oslo,Holding", "Cog,Bern,Acme"));
        report = lake.weft.sql("""
                CREATE MAP gov FROM lake.grants g
                  INTO persons (sponsor AS name, g.state, state AS usual KEEP MOST_FREQUENT, state AS states KEEP ALL,
                    amount AS most KEEP MAX, 'member' AS kind) IDENTIFIED BY (kind, name)
                  INTO firms (firm AS name) IDENTIFIED BY (name)
                  INTO funds (no, amount * 2 AS twice, KEY OF persons AS sponsor_id, KEY OF firms AS firm_id) IDENTIFIED BY (no)
                  INTO ties (KEY OF persons AS person_id, KEY OF firms AS firm_id) IDENTIFIED BY (person_id, firm_id)
                FROM lake.register
                  INTO firms (title AS name, city, KEY OF firms (parent) AS parent_id)
                """, new Cancellation()).notes();
    }

    @Test
    void mergesTheRowsOfAnIdentityFromAllInputsAndAddsThoseThatAreOnlyReferredTo() {
        assertThat(lake.sortedRows(
                        "SELECT f.name, f.city, p.name FROM gov.firms f LEFT JOIN gov.firms p ON p.id = f.parent_id"))
                .containsExactly(
                        "[Acme, Oslo, Holding]", "[Bolt, null, null]", "[Cog, Bern, Acme]", "[Holding, null, null]");
        assertThat(
                        lake.sortedRows(
                                "SELECT no, twice, sponsor_id IS NULL, firm_id IS NULL FROM gov.funds WHERE no BETWEEN 3 AND 5"))
                .containsExactly("[3, 60, false, false]", "[4, 80, false, true]", "[5, 100, true, false]");
        assertThat(lake.number("SELECT count(*) FROM gov.ties t JOIN gov.persons p ON p.id = t.person_id"))
                .isEqualTo(4);
    }

    @Test
    void losesNoValueInSilence() {
        assertThat(lake.sortedRows("SELECT name, usual, states, most FROM gov.persons"))
                .containsExactly("[Ann, OH, [OH], 20]", "[Bo, UT, [TX, UT], 60]");
        assertThat(lake.sortedRows("SELECT state FROM gov.persons WHERE name = 'Ann'"))
                .containsExactly("[OH]");
        assertThatThrownBy(() -> lake.sortedRows("SELECT name FROM gov.persons WHERE state = 'TX'"))
                .hasMessageContainingAll("gov.persons", "Bo", "disagree on state: 'TX' and 'UT'", "KEEP");
        assertThat(lake.sortedRows("SELECT identity, value, rows FROM gov.conflicts WHERE column = 'state'"))
                .containsExactly("[member|Bo, TX, 1]", "[member|Bo, UT, 2]", "[null, NY, 1]");
        assertThat(
                        lake.sortedRows(
                                "SELECT DISTINCT c.column FROM gov.conflicts c JOIN gov.persons p USING (id) WHERE name = 'Bo'"))
                .containsExactly("[most]", "[state]", "[usual]");
        assertThat(String.join("\n", report))
                .contains("gov.firms has 4 rows.", "gov.persons.state has several values for 1 identity, so reading")
                .contains("gov.persons.state leaves out the values of 1 row with no identity");
    }

    @Test
    void equalValuesOfAnyTypeHaveOneKey() {
        lake.sql("""
                CREATE MAP a FROM (VALUES (7, DATE '2020-01-02', 0, 1.5)) v (n, d, z, h)
                INTO t (n, d, z, h, n > 1 AS b, ARRAY[n] AS list, '{"a": 1}'::jsonb AS doc) IDENTIFIED BY (n, d, z, h)""");
        lake.sql("""
                CREATE MAP b FROM (VALUES (7.00, TIMESTAMPTZ '2020-01-02 01:00+01', '-0'::float8, 1.500)) v (n, d, z, h)
                INTO T (n, d, z, h) IDENTIFIED BY (n, d, z, h)""");
        assertThat(lake.sortedRows("SELECT id FROM a.t UNION SELECT id FROM b.t"))
                .containsExactly("[" + key("t|7|2020-01-02|0|1.5") + "]");
        assertThat(lake.sortedRows("SELECT b, list, doc ->> 'a' FROM a.t")).containsExactly("[true, [7], 1]");
    }

    @Test
    void readsOnlyWhatIsAskedForAndTracesIt() {
        assertThat(lake.sortedRows("EXPLAIN SELECT most FROM gov.persons WHERE name = 'Bo' AND most > 1")
                        .toString())
                .contains(
                        "with 1 of 4 other columns",
                        "Conditions on the identity come before it",
                        "Other conditions wait")
                .doesNotContain("register", "gov.funds");
        assertThat(lake.sortedRows(
                        "SELECT CLEANLINESS(city) BETWEEN 0.01 AND 0.9999 FROM gov.firms WHERE name = 'Cog'"))
                .containsExactly("[true]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INTO t (no) | IDENTIFIED BY
            INTO t (no) IDENTIFIED BY (mo) | has no column mo
            INTO t (mo) IDENTIFIED BY (mo) | mo
            INTO t (no AS id) IDENTIFIED BY (id) | generated key
            INTO t (no, firm AS NO) IDENTIFIED BY (no) | twice
            INTO t (no + 1) IDENTIFIED BY (no) | AS and a name
            INTO t (no KEEP MAX) IDENTIFIED BY (no) | takes no KEEP
            INTO t (no) IDENTIFIED BY (no) INTO t (firm) | does not give
            INTO t (no) IDENTIFIED BY (no) INTO t (firm AS no) | t.no
            INTO t (no, KEY OF u AS r) IDENTIFIED BY (no) | no target u
            INTO t (no, KEY OF t (no, firm) AS r) IDENTIFIED BY (no) | one value for each
            INTO t (no, KEY OF t (firm) AS r) IDENTIFIED BY (no) | t.no
            INTO t (no, KEY OF t AS r) IDENTIFIED BY (r) | made from itself
            INTO t (no, KEY OF t AS r) IDENTIFIED BY (no) INTO t (amount AS no) | more than one INTO
            INTO t (ARRAY[no] AS a) IDENTIFIED BY (a) | cannot be part of an identity
            INTO t (no) IDENTIFIED BY (no) INTO t (no::float8 AS no) | can merge two
            INTO t (no, (SELECT random()) AS a) IDENTIFIED BY (no) | random()
            WHERE random() < 0.5 INTO t (no) IDENTIFIED BY (no) | random()
            INTO t (random() AS a) IDENTIFIED BY (a) | random()
            INTO t (count(*) AS a) IDENTIFIED BY (a) | one value for each row
            INTO t (row_number() OVER () AS a) IDENTIFIED BY (a) | one value for each row
            INTO t (unnest(ARRAY[no]) AS a) IDENTIFIED BY (a) | one value for each row
            INTO conflicts (no) IDENTIFIED BY (no) | Choose another
            """)
    void refusesWhatCannotWorkAtItsPlace(String clauses, String problem) {
        assertThatThrownBy(() -> lake.sql("CREATE MAP bad FROM lake.grants " + clauses))
                .isInstanceOf(WeftException.class)
                .hasMessageContainingAll(problem, "^");
    }

    @Test
    void keysAreStableAndReferencesWholeWhateverTheRowsAndThePlan() {
        List<String> texts = List.of("", "a", "A", "a|b", "b|a", "b", "a\\", "|", "\\N", "é");
        Random random = new Random(7);
        for (int round = 0; round < 4; round++) {
            List<String> lines = new ArrayList<>();
            Set<String> keys = new TreeSet<>();
            Set<String> references = new TreeSet<>();
            for (int no = 0; no < 60; no++) {
                List<String> cells = Stream.generate(() -> texts.get(Math.max(0, random.nextInt(-3, texts.size()))))
                        .limit(4)
                        .toList();
                lines.add(no + "," + String.join(",", cells));
                List<String> both = List.of(personKey(cells.subList(0, 2)), personKey(cells.subList(2, 4)));
                both.stream().filter(key -> !key.equals("null")).forEach(key -> keys.add("[" + key + "]"));
                references.add("[" + no + ", " + String.join(", ", both) + "]");
            }
            Collections.shuffle(lines, random);
            write("letters", "no,a,b,c,d", lines);
            if (round == 0) {
                lake.sql("""
                        CREATE MAP post FROM lake.letters INTO p (a, b, no AS last KEEP MAX) IDENTIFIED BY (a, b)
                        INTO l (no, KEY OF p AS sender, KEY OF p (c, d) AS reader) IDENTIFIED BY (no)""");
            }
            assertThat(lake.sortedRows("SELECT id FROM post.p")).containsExactlyElementsOf(keys);
            assertThat(lake.sortedRows("SELECT no, sender, reader FROM post.l")).containsExactlyElementsOf(references);
            for (String condition :
                    List.of("a = '" + texts.get(1 + round) + "'", "b IS NULL AND last > 20", "last IS NULL OR a > b")) {
                String query = "SELECT * FROM post.p WHERE " + condition + " ORDER BY id";
                assertThat(lake.sql(query))
                        .isEqualTo(lake.sql(query, SqlOptions.DEFAULT.withPushdown(false)))
                        .allMatch(row -> keys.contains("[" + row.get(0) + "]"));
            }
        }
    }

    private static String personKey(List<String> parts) {
        return parts.stream().allMatch(String::isEmpty)
                ? "null"
                : key(parts.stream()
                        .map(part -> part.isEmpty()
                                ? "\\N"
                                : part.replace("\\", "\\\\").replace("|", "\\|"))
                        .collect(Collectors.joining("|", "p|", "")));
    }

    private static String key(String spelt) {
        return Hashing.sha256().hashString(spelt, UTF_8).toString().substring(0, 32);
    }

    private void write(String table, String header, List<String> lines) {
        lake.write(table, header, lines.size(), line -> lines.get(line - 1));
    }
}
