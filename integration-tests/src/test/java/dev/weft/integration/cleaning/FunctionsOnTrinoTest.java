package dev.weft.integration.cleaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.assertj.core.api.SoftAssertions;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Weft's own functions give on Trino what they give locally. The property {@code weft.rows} asks for a longer run. */
class FunctionsOnTrinoTest {

    @AutoClose
    private static BothEngines engines;

    @BeforeAll
    static void fill(@TempDir Path folder) throws SQLException, IOException {
        engines = new BothEngines(folder);
        AwkwardValues.load(engines.database, Integer.getInteger("weft.rows", 1500), new Random(11));
        engines.database.execute("""
                CREATE TABLE typed AS SELECT row_number() OVER () AS id, v FROM unnest(ARRAY[
                  '10.0.0.1', '010.0.0.1', E'\\t10.0.0.1\\u00A0', '::ffff:10.0.0.1', '10.0.0.0/8', '10.0.0.0/31', '10.0.0.2/31',
                  '10.0.0.0-10.0.0.9', '10.0.0.0/33', '0.0.0.0/0', '255.255.255.255', '300.1.1.1', '2001:DB8::1', '::',
                  '2001:db8:0:0:0:0:0:1', '2001:db8::/35', '2001:db8:2000::', 'Ann@Example.com', 'mailto:ann@example.com',
                  'Ann <ann@example.com>', 'www.Example.com/', 'http://www.example.com:80#top', '0-306-40615-2',
                  '978-0-306-40615-7', '0-306-40615-3', '080442957X', '9780804429573', 'Côte d’Ivoire', 'CIV', 'ci', 'and', 'Andorra',
                  '501', '00501-1234', '(212) 555-0100', '+1 212 555 0100', '$1,200.50', '1.200,50 USD', '12.50', '12.5', '',
                  '{A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11}', 'a0eebc999c0b4ef8bb6d6bb9bd380a11', ' 😀  É', '😀 é', NULL]) v""");
    }

    @Test
    void similaritiesAndCodes() throws SQLException {
        assertSame(
                "db.awkward",
                "a, b",
                "levenshtein(a, b)",
                "levenshtein_similarity(a, b)",
                "jaro_winkler(a, b)",
                "jaccard(a, b)",
                "jaccard(a, b, 1 + id % 3)",
                "monge_elkan(a, b)",
                "soundex(a)",
                "cologne(a)",
                "metaphone(a)",
                "metaphone(b, id % 7 - 2)");
    }

    @Test
    void fingerprintsAndHashes() throws SQLException {
        assertSame(
                "db.awkward",
                "id",
                "row_text(a, id, whole, flag, bytes)",
                "row_text(x, y)",
                "row_text(price, wide, part)",
                "row_text(moment, moment::date, moment::time, moment::timestamptz, moment::date + (id % 9 - 1) * 1000000)",
                "row_text(ARRAY[a, b], ARRAY[x], string_to_array(a, 'a'))",
                "fingerprint(a, b, x)",
                "fingerprint()",
                "hash(a)",
                "hash(whole)",
                "hash(id - 700)");
    }

    @Test
    void normalForms() throws SQLException {
        assertSame(
                "(SELECT 100 * l.id + r.id AS id, l.v AS a, r.v AS b FROM db.typed l, db.typed r) pairs",
                "a, b",
                "MEMBER_OF(a, b, 'ip')",
                "SAME(a, b, 'ip')",
                "SAME(a, b, 'email')",
                "SAME(a, b, 'url')",
                "SAME(a, b, 'uuid')",
                "SAME(a, b, 'isbn')",
                "SAME(a, b, 'zip')",
                "SAME(a, b, 'phone')",
                "SAME(a, b, 'country')",
                "SAME(a, b, 'currency')",
                "SAME(a, b, 'number')",
                "SAME(a, b, 'text')");
    }

    /** On Arm, DuckDB adds Winkler's bonus in one fused step, which can change the last bit. */
    private static boolean agree(String term, @Nullable Object found, @Nullable Object wanted) {
        if (found instanceof Double one
                && wanted instanceof Double other
                && term.matches("(jaro_winkler|monge_elkan).*")) {
            return Math.abs(one - other) < 1e-15;
        }
        return Objects.equals(found, wanted);
    }

    private static void assertSame(String from, String shown, String... terms) throws SQLException {
        String sql = "SELECT " + String.join(", ", terms) + ", " + shown + " FROM " + from + " ORDER BY id";
        assertThat(BothEngines.rows(engines.workspace.remote(), "EXPLAIN " + sql))
                .noneMatch(line -> line.toString().contains("Left to DuckDB"));
        List<List<@Nullable Object>> expected = engines.local(sql);
        List<List<@Nullable Object>> found = engines.onCluster(sql);
        assertThat(found).hasSameSizeAs(expected);
        SoftAssertions softly = new SoftAssertions();
        for (int row = 0; row < expected.size(); row++) {
            List<@Nullable Object> wanted = expected.get(row);
            for (int at = 0; at < terms.length; at++) {
                if (!agree(terms[at], found.get(row).get(at), wanted.get(at))) {
                    softly.fail(
                            "%s of %s is %s, not %s",
                            terms[at],
                            wanted.subList(terms.length, wanted.size()),
                            found.get(row).get(at),
                            wanted.get(at));
                }
            }
        }
        softly.assertAll();
    }
}
