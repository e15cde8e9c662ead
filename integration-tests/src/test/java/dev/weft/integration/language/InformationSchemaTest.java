package dev.weft.integration.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.integration.sources.Analyst;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InformationSchemaTest {
    @TempDir
    Path folder;

    @Test
    void describesSourcesAndViews() throws IOException, SQLException {
        try (PostgresDatabase database = new PostgresDatabase();
                Analyst analyst = new Analyst(folder.resolve("workspace"))) {
            database.execute(
                    "CREATE TABLE a (id int PRIMARY KEY, price numeric(8,2)); CREATE SCHEMA old; CREATE TABLE old.b (at timestamptz)");
            analyst.add("pg", database.location());
            analyst.add(
                    "lake",
                    Files.writeString(folder.resolve("c.csv"), "name\nAda\n").toString());
            analyst.rows("CREATE VIEW widths AS SELECT count(*) AS n FROM information_schema.columns");

            assertThat(analyst.rows("SELECT * FROM information_schema.schemata"))
                    .containsExactlyInAnyOrder("pg|public", "pg|old", "lake|lake");
            assertThat(analyst.rows("SELECT * FROM INFORMATION_SCHEMA.TABLES"))
                    .containsExactlyInAnyOrder(
                            "pg|public|a|BASE TABLE",
                            "pg|old|b|BASE TABLE",
                            "lake|lake|c|BASE TABLE",
                            "null|null|widths|VIEW");
            assertThat(analyst.rows("SELECT * FROM pg.information_schema.columns"))
                    .containsExactlyInAnyOrder(
                            "pg|public|a|id|1|NO|integer|null|null",
                            "pg|public|a|price|2|YES|numeric|8|2",
                            "pg|old|b|at|1|YES|timestamp with time zone|null|null");
            assertThat(analyst.rows("SELECT n FROM widths")).containsExactly("5");
            assertThat(
                            analyst.rows(
                                    "SELECT v.table_name, columns.column_name FROM information_schema.views v JOIN information_schema.columns USING (table_name)"))
                    .containsExactly("widths|n");
            assertThatThrownBy(() -> analyst.rows("TABLE information_schema.routines"))
                    .hasMessageContaining("routines is not supported");
        }
    }

    @Test
    void aSourceThatIsGoneIsNamedAndTheOthersCanStillBeRead() throws IOException {
        try (Analyst analyst = new Analyst(folder.resolve("workspace"))) {
            Path gone = Files.writeString(folder.resolve("gone.csv"), "n\n1\n");
            analyst.add("lost", gone.toString());
            analyst.add(
                    "lake", Files.writeString(folder.resolve("t.csv"), "n\n1\n").toString());
            Files.delete(gone);

            assertThatThrownBy(() -> analyst.rows("TABLE information_schema.tables"))
                    .hasMessageContainingAll("lost", "SOURCE.information_schema.tables");
            assertThat(analyst.rows("SELECT table_name FROM lake.information_schema.tables"))
                    .containsExactly("t");
        }
    }
}
