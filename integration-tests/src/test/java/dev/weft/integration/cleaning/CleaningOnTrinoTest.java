package dev.weft.integration.cleaning;

import static dev.weft.integration.cleaning.BothEngines.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of cleaning gives the same rows on both engines, and from the cluster Weft fetches only those. */
class CleaningOnTrinoTest {

    @AutoClose
    private static BothEngines engines;

    @BeforeAll
    static void fill(@TempDir Path folder) throws SQLException, IOException {
        engines = new BothEngines(folder);
        engines.database.execute("""
                CREATE TABLE people AS SELECT n AS id, 'Zoë ' || left(md5((n / 3)::text), 8) || repeat('x', n % 3) AS name,
                  n / 30 AS zip, CASE WHEN n % 97 = 0 THEN 'Osol' WHEN n / 30 % 2 = 0 THEN 'Oslo' ELSE 'Bergen' END AS city,
                  nullif(n % 11, 0) * 1.5::numeric(4, 1) AS spent, ARRAY['a' || n % 2, 'b' || n % 5] AS tags
                FROM generate_series(1, 900) n;
                ALTER TABLE people ADD PRIMARY KEY (id), ALTER spent TYPE numeric(6, 1);
                CREATE TABLE visits AS SELECT id % 400 + 1 AS person, city, id % 2 * 0.25::float8 AS hours FROM people;
                CREATE TABLE ruled AS SELECT id, zip, city, spent, id % 7 || ' kg' AS weight FROM people;
                CREATE TABLE cities AS SELECT unnest(ARRAY['Oslo', 'Bergen']) AS name;
                ANALYZE""");
        engines.workspace
                .local()
                .correct("db.people", "7", "city", "Tromsø", new Cancellation())
                .close();
    }

    @Test
    void scoresAndLineage() throws SQLException {
        engines.local("SELECT CLEANLINESS(p.city), CLEANLINESS(v.city) FROM db.people p, db.visits v LIMIT 1");

        // The join's keys are many, and must not bring back the stored form of the corrected row.
        engines.assertSameOnCluster("""
                SELECT p.city, count(*), CLEANLINESS(sum(hours))::numeric(12, 9), SUSPECTS(sum(hours)), min(COMPLETENESS(spent, zip))
                FROM db.people p JOIN db.visits v ON v.person = p.id AND v.city = p.city GROUP BY 1""");
        engines.assertSameOnCluster("SELECT city, count(*) FROM db.visits GROUP BY 1 WITH CLEANING");
    }

    @Test
    void rules() throws SQLException {
        engines.local("CREATE RULE known ON db.ruled CHECK (city IN (SELECT name FROM db.cities)) REPAIR NEAREST(0.5)");
        engines.local("CREATE RULE by_zip ON db.ruled DEPENDS (zip) -> (spent) REPAIR MOST_FREQUENT");
        engines.local("CREATE RULE number ON db.ruled CHECK (TRY_CAST(weight AS int) IS NOT NULL) REPAIR PARSE");

        engines.assertSameOnCluster("SELECT city, weight, sum(spent) FROM db.ruled GROUP BY 1, 2");
        engines.assertSameOnCluster("SELECT * FROM known");
    }

    @Test
    void maps() throws SQLException {
        engines.local("""
                CREATE MAP atlas FROM db.people
                  INTO areas (zip, city KEEP MOST_FREQUENT, spent KEEP ALL, name) IDENTIFIED BY (zip)
                  INTO persons (name, spent, KEY OF areas AS area) IDENTIFIED BY (name, spent)""");
        String conflict = "SELECT name FROM atlas.areas WHERE zip = 3";

        engines.assertSameOnCluster("""
                SELECT a.id, a.city, a.spent, max(p.id) FROM atlas.areas a JOIN atlas.persons p ON p.area = a.id GROUP BY 1, 2, 3""");
        WeftException local = catchThrowableOfType(WeftException.class, () -> engines.local(conflict));
        assertThat(catchThrowableOfType(WeftException.class, () -> rows(engines.workspace.remote(), conflict)))
                .hasMessage(local.getMessage())
                .returns(local.code(), WeftException::code);
    }

    @Test
    void duplicateRemoval() throws SQLException {
        engines.local("""
                CREATE FUSION customers ON db.people
                  SIMILARITY 0.7 * jaro_winkler(a.name, b.name) + 0.3 * levenshtein_similarity(a.city, b.city) THRESHOLD 0.95
                  BLOCK BY (zip, soundex(name)) SORT BY (name) WINDOW 3
                  RESOLVE name USING LONGEST RESOLVE city USING VOTE, MIN RESOLVE spent USING MEDIAN, MAX
                  RESOLVE tags USING MERGE_DISTINCT""");
        String sql = "SELECT * FROM customers ORDER BY md5(fused_id) LIMIT 25";

        engines.assertSameOnCluster(sql);

        assertThat(rows(engines.workspace.remote(), sql)).as("without scratch").isEqualTo(engines.local(sql));
        assertThat(engines.workspace.scratch().values("SHOW TABLES")).isEmpty();
    }

    @Test
    void resolutionFunctions() throws SQLException {
        engines.local("""
                CREATE FUSION areas ON (SELECT id, zip, name, city, city AS cities, spent, spent AS total, tags, tags AS kinds,
                  name AS drawn FROM db.people) p KEY (id) BY (zip)
                  RESOLVE name USING CORRESPONDING(spent), SHORTEST RESOLVE cities USING DISTINCT RESOLVE spent USING MAX(id % 4)
                  RESOLVE city USING VOTE(levenshtein(voter, candidate) < 3), LAST RESOLVE total USING MEAN RESOLVE drawn USING RANDOM
                  RESOLVE tags USING MERGE RESOLVE kinds USING GROUP(left(element, 1) USING MAX)""");

        engines.assertSameOnCluster("SELECT * FROM areas");
        engines.assertSameOnCluster("SELECT * FROM areas.conflicts");
    }

    @Test
    void aLearnedMatchSaysThatItsModelRunsLocally() {
        engines.local("CREATE MATCH learned ON db.cities LEARN");

        assertThat(rows(engines.workspace.remote(), "EXPLAIN TABLE learned").toString())
                .contains("a learned model runs in Java", "sent to Trino");
    }

    @Test
    void aLongChainIsOneCluster() throws SQLException {
        // The chain visits the ids in no order, and breaks once.
        engines.local("""
                CREATE MATCH chain ON db.people SIMILARITY 1 THRESHOLD 1 WHERE a.id <> 500 AND b.id <> 500
                  SORT BY (md5(name)) WINDOW 2""");

        engines.assertSameOnCluster("SELECT cluster_id, cluster_size, sum(id) FROM chain.clusters GROUP BY 1, 2");
    }

    @Test
    void rivalsThatOutlastTheRoundsAreSettledToo() throws SQLException {
        // Among the first ids each pair is better than the next, so that a round settles only one.
        engines.local("""
                CREATE MATCH couples ON db.people
                  SIMILARITY CASE WHEN a.id < 36 THEN 1000 - a.id ELSE a.id * b.id % 7 END THRESHOLD 0
                  SORT BY (id) WINDOW 2 CLUSTER BY STABLE MATCHING""");

        engines.assertSameOnCluster("SELECT count(*), sum(left_id * right_id), sum(score) FROM couples");
    }
}
