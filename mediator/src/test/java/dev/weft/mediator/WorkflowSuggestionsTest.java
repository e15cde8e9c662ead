package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.history.Branching;
import dev.weft.mediator.history.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkflowSuggestionsTest {
    private static final Cancellation GOING = new Cancellation();
    private static final List<String> FIRST = List.of("Ann", "Bo", "Carla", "Dmitri", "Eve", "Farid", "Greta", "Hugo");
    private static final List<String> LAST =
            List.of("Lee", "Dahl", "Berg", "Rossi", "Novak", "Silva", "Meyer", "Khan", "Olsen", "Park");
    private static final List<String> CITIES = List.of("Oslo", "Bergen", "Lisbon", "Vienna", "Prague");

    @TempDir
    static Path folder;

    @AutoClose
    private static Weft weft;

    @BeforeAll
    static void work() {
        table(
                "customers",
                "id,name,email,city,fax",
                n -> n + "," + person(n) + ",c" + n + "@shop.no," + CITIES.get(n % 5) + ",F-" + n % 7 + "/x");
        table(
                "clients",
                "town,client_no,mail,full_name",
                n -> (n == 1 ? "Lisbonn" : CITIES.get(n % 4)) + "," + (900 + n) + ",k" + n + "@firm.de,"
                        + person(n + 40));
        table("cities", "name,founded", n -> (n <= 5 ? CITIES.get(n - 1) : "Place " + n) + "," + (1000 + 7 * n));
        table("products", "id,name,price,stock", n -> n + ",bolt M" + n + " zinc," + n + ".50," + n % 9);
        table("readings", "taken,celsius", n -> "2024-01-" + (10 + n % 20) + "," + (n - 20) + ".25");
        table("logins", "ip,ok", n -> "10.0.0." + n + "," + (n % 2 == 0));
        weft = Weft.open(folder);
        weft.add("s", folder.resolve("data").toString(), GOING);
        weft.profile(List.of(), false, Progress.NONE, GOING);
        sql("CREATE VIEW cheap AS SELECT name FROM s.products WHERE price < 10");
        sql("CREATE RULE mild ON s.readings CHECK (celsius < 50)");
        sql("CREATE RULE known_city ON s.customers CHECK (city IN (SELECT name FROM s.cities)) REPAIR NEAREST(0.8)");
        sql(
                "CREATE VIEW contacts AS SELECT c.name, lower(email) AS email, city FROM s.customers c WHERE name <> 'city'");
        sql("CREATE VIEW faxes AS SELECT fax FROM s.customers");
        sql("SELECT count(*) FROM faxes");
        sql("SELECT contacts.city, count(*) FROM contacts GROUP BY city");
        weft.correct("s.customers", "2", "city", "Oslo", GOING);
        sql("CREATE VIEW stocked AS SELECT id FROM s.products WHERE stock > 0");
        sql("SELECT * FROM s.clients");
        sql("SELECT count(*) FROM s.clients JOIN s.cities ON town = name");
        weft.why("SELECT name FROM s.customers", 1, "name", SqlOptions.DEFAULT, GOING)
                .close();
    }

    private static String person(int number) {
        return FIRST.get(number % 8) + " " + LAST.get(number / 8 % 10);
    }

    private static void table(String name, String header, IntFunction<String> row) {
        CsvFile.write(folder.resolve("data/" + name + ".csv"), header, 39, row);
    }

    private static List<List<Object>> sql(String statement) {
        return weft.sql(statement, GOING).toList();
    }

    @Test
    void offersTheWorkflowOfASimilarTableFirstAndItRuns() {
        Workflows workflows = weft.workflows(GOING);
        List<List<Object>> offers = workflows.suggest("s.clients", 5).toList();
        assertThat(offers).hasSize(1);
        assertThat(offers.get(0).get(3)).isEqualTo("s.customers as s.clients");
        assertThat((String) offers.get(0).get(5)).contains("no column like fax", "FROM faxes", "1 correction");
        assertThat((String) offers.get(0).get(6))
                .contains("town for city", "mail for email", "full_name for name", "client_no for id");
        assertThat((Double) workflows
                        .suggest("SELECT town, count(*) FROM s.clients GROUP BY town", 1)
                        .toList()
                        .get(0)
                        .get(1))
                .isGreaterThan((Double) workflows
                        .suggest("SELECT max(client_no) FROM s.clients", 1)
                        .toList()
                        .get(0)
                        .get(1));

        String script = workflows.suggestedScript("s.clients", 1);
        assertThat(script).contains("CHECK (town IN (SELECT name FROM $cities))", "WHERE full_name <> 'city'");
        Path file = folder.resolve("clients.weft");
        workflows.save(script, file);
        workflows.run(file, RunOptions.DEFAULT, result -> {});
        assertThat(sql("SELECT town FROM contacts_clients WHERE mail = 'k1@firm.de'"))
                .containsExactly(List.of("Lisbon"));
    }

    @Test
    void looksOnOtherBranches() throws IOException {
        Path other = Files.createDirectories(folder.resolve("other"));
        try (Weft branched = Weft.open(other)) {
            branched.add("s", folder.resolve("data/logins.csv").toString(), GOING);
            branched.profile(List.of(), false, Progress.NONE, GOING);
            Branching branching = new History(other.resolve("history.db")).branching();
            branching.create("trial", OptionalLong.empty(), true);
            branched.sql("CREATE VIEW failed AS SELECT ip FROM s.logins WHERE NOT ok", GOING)
                    .close();
            branching.switchTo("main");
            assertThat(branched.workflows(GOING).suggest("s.logins", 5).toList())
                    .singleElement()
                    .satisfies(row -> assertThat(row).contains("trial", "CREATE VIEW failed"));
        }
    }

    @Test
    void saysThatNothingIsSimilar() {
        Result none = weft.workflows(GOING).suggest("s.logins", 5);
        assertThat(none.toList()).isEmpty();
        assertThat(none.notes()).anyMatch(note -> note.startsWith("No earlier workflow"));
    }
}
