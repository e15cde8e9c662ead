package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.FreshLake;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class DetectorsTest extends FreshLake {
    private static final List<String> CITIES = List.of("Bergen", "Utrecht", "Porto", "Kaunas", "Trieste");

    @Test
    void findsOutliersOnBothSidesAndMisfits() {
        lake.write(
                "people",
                "id,age",
                100,
                id -> id + ","
                        + switch (id) {
                            case 7 -> "1985";
                            case 8 -> "-999";
                            case 9 -> "forty";
                            default -> String.valueOf(20 + id % 50);
                        });
        assertThat(lake.suspects("people")).containsExactlyInAnyOrder("7 age=1985", "8 age=-999", "9 age=forty");
    }

    @Test
    void marksBetweenThousandsAreNoErrorWhereEveryLongNumberHasThem() {
        lake.write(
                "goods",
                "id;dollars;euros;weight",
                100,
                id -> id + ";"
                        + (id % 25 == 0
                                ? "$1," + (100 + id) + ".00;1." + (100 + id) + ",00 EUR;"
                                : "$" + id * 9 + ".00;" + id * 9 + ",00 EUR;")
                        + (id == 7 ? "1,070" : 1000 + id * 10) + " g");
        assertThat(lake.suspects("goods")).singleElement().asString().startsWith("7 weight=1,070 g");
    }

    @Test
    void findsAnOutlierAmongFewDistinctValues() {
        lake.write("lines", "id,quantity", 600, id -> id + "," + (id == 9 ? 100 : 1 + Math.min(id % 6, id / 6 % 6)));
        assertThat(lake.suspects("lines")).containsExactly("9 quantity=100");
    }

    @Test
    void findsAnotherMagnitudeAmongFlagsButNotAmongSparseAmounts() {
        lake.write(
                "users",
                "id,active,refund",
                200,
                id -> id + "," + (id == 9 ? 100 : id % 2) + "," + (id % 67 == 0 ? id : 0));

        assertThat(lake.suspects("users")).containsExactly("9 active=100");
    }

    @Test
    void cleanColumnsScoreHighThoughSkewed() {
        Random random = new Random(5);
        lake.write(
                "sales",
                "id,amount,city,zip",
                2000,
                id -> id + "," + Math.round(Math.exp(6 + 2 * random.nextGaussian())) + "," + CITIES.get(id % 5) + ",Z"
                        + id % 20);
        assertThat(lake.errors("sales")).isEmpty();
        assertThat(lake.number("SELECT min(CLEANLINESS(*)) FROM lake.sales")).isBetween(0.999, 0.99999);
    }

    @Test
    void theMinorityTakesTheBlameAndATieSuggestsNothing() {
        lake.write("addresses", "id,zip,city", 202, id -> switch (id) {
            case 10 -> "10,Z10,Bregen";
            case 11 -> "11,Z11,Porto";
            case 201 -> "201,Z99,Bergen";
            case 202 -> "202,Z99,Porto";
            default -> id + ",Z" + id % 20 + "," + CITIES.get(id % 5);
        });
        assertThat(lake.suspects("addresses")).containsExactly("10 city=Bregen -> Bergen", "11 city=Porto -> Utrecht");
        assertThat(lake.errors("addresses").get(0).get(4)).isEqualTo("9 of the 10 rows with zip 'Z10' have 'Bergen'");
        assertThat(lake.number("SELECT CLEANLINESS(city) FROM lake.addresses WHERE id = 201"))
                .isBetween(0.5, 0.9);
        assertThat(lake.number("SELECT CLEANLINESS(city) FROM lake.addresses WHERE id = 30"))
                .isGreaterThan(0.99);
    }

    @Test
    void rowsThatDissentAlikeAreDoubtedButNotSuspected() {
        lake.write(
                "addresses",
                "id,zip,city",
                200,
                id -> id + ",Z" + id % 20 + "," + CITIES.get(id == 1 || id == 21 ? 2 : id % 5));
        assertThat(lake.errors("addresses")).isEmpty();
        assertThat(lake.number("SELECT CLEANLINESS(city) FROM lake.addresses WHERE id = 21"))
                .isBetween(0.5, 0.9);
    }

    @Test
    void anExceptionThatAnExactDependencyExplainsIsNoError() {
        // The city of zip 0 has a namesake in another state, with a zip of its own.
        lake.write(
                "addresses",
                "id,zip,city,state",
                402,
                id -> id > 400 ? id + ",Z99,C0,S3" : id + ",Z" + id % 20 + ",C" + id % 10 + ",S" + id % 5);
        assertThat(lake.errors("addresses")).isEmpty();
    }

    @Test
    void aWrongLeftSideTakesTheBlameFromItsNeighbours() {
        lake.write(
                "addresses",
                "id,zip,city,county",
                400,
                id -> id + ",Z" + (id == 7 ? 8 : id % 20) + "," + CITIES.get(id % 5) + ",K" + id % 4);
        assertThat(lake.suspects("addresses")).containsExactly("7 zip=Z8");
    }

    @Test
    void aValueThatNoOtherRowHasCastsNoDoubtOnTheLeftSide() {
        lake.write(
                "addresses",
                "id,zip,city",
                200,
                id -> id + ",Z" + id % 20 + "," + (id == 7 ? "Oslo" : CITIES.get(id % 5)));
        assertThat(lake.suspects("addresses")).containsExactly("7 city=Oslo -> Porto");
        assertThat(lake.number("SELECT min(CLEANLINESS(zip)) FROM lake.addresses"))
                .isGreaterThan(0.999);
    }

    @Test
    void aGapCountsWhereItsGroupOrColumnHasValues() {
        lake.write(
                "people",
                "id,zip,city,age,nickname",
                200,
                id -> id + ",Z" + id % 20 + "," + (id == 3 ? "" : CITIES.get(id % 5)) + ","
                        + (id == 4 ? "" : id == 5 ? "999" : 20 + id % 47) + ","
                        + (id % 3 == 0 ? "N" + id : id == 7 ? "n/a" : ""));
        assertThat(lake.suspects("people"))
                .containsExactlyInAnyOrder("3 city=null -> Kaunas", "4 age=null", "5 age=999", "7 nickname=n/a");
    }

    @Test
    void gapsThatOneKindOfRowAlwaysHasAreNoErrors() {
        lake.write("places", "id,region,code", 500, id -> id + ",R" + id % 50 + "," + (id % 50 == 9 ? "" : 7 * id));
        assertThat(lake.errors("places")).isEmpty();
    }

    @Test
    void namesThatDifferByALetterAreNoTypos() {
        List<String> common = List.of("John", "Maria", "Anna", "Peter");
        List<String> rare = List.of(
                "Joan", "Marta", "Anne", "Petra", "Ingrid", "Kwame", "Sofia", "Yusuf", "Lucia", "Henrik", "Noor",
                "Tomas", "Chiara", "Olga");
        lake.write(
                "people", "id,name", 200, id -> id + "," + (id <= rare.size() ? rare.get(id - 1) : common.get(id % 4)));
        assertThat(lake.errors("people")).isEmpty();
    }

    @Test
    void findsATypoInOneWordOfAUniqueText() {
        lake.write(
                "homes",
                "id,address",
                200,
                id -> id + "," + (100 + id) + " " + CITIES.get(id % 5) + (id == 9 ? " Stret" : " Street"));
        assertThat(lake.suspects("homes")).containsExactly("9 address=109 Trieste Stret -> 109 Trieste Street");
    }

    @Test
    void aDateWithMoreAfterItIsAMisfit() {
        lake.write("days", "id,day,at", 100, id -> {
            LocalDate day = LocalDate.of(2020, 1, 1).plusDays(id);
            return id + "," + day + (id == 1 ? "x," : ",") + day + (id == 2 ? " 25:00" : " 10:30");
        });
        assertThat(lake.suspects("days")).containsExactlyInAnyOrder("1 day=2020-01-02x", "2 at=2020-01-03 25:00");
    }

    @Test
    void numbersAmongManyMisfitsAreStillNumbers() {
        lake.write(
                "tanks",
                "id,level",
                200,
                id -> id + "," + (id % 14 == 0 ? "x" + id : id == 1 ? "90000" : id == 2 ? "-2.5" : id % 40));
        assertThat(lake.suspects("tanks")).hasSize(15).contains("1 level=90000", "14 level=x14");
    }

    @Test
    void garbledLettersAreDecodedAgain() {
        lake.write(
                "towns",
                "id,name",
                5,
                id -> id + "," + (id == 2 ? "TromsÃ¸" : id == 3 ? "SÃO PAULO" : CITIES.get(id - 1)));
        assertThat(lake.suspects("towns")).containsExactly("2 name=TromsÃ¸ -> Tromsø");
    }

    @Test
    void amongDuplicatesTheMinorityIsWrong() {
        lake.write("people", "id,email,phone,born,city", 104, id -> {
            int person = id > 102 ? 2 : id > 100 ? 1 : id;
            return id + ",p" + person + "@example.org," + (555_000 + 7 * person) + "," + (1900 + person) + ","
                    + CITIES.get(id == 104 ? 0 : person % 5);
        });
        assertThat(lake.suspects("people")).containsExactly("104 city=Bergen -> Porto");
    }

    @Test
    void sourcesThatDisagreeAreOutvotedButPricesMayChange() {
        IntFunction<String> facts = id -> {
            int flight = (id - 1) / 10;
            int off = id % 10 < 3 ? 1 + id % 10 / 2 : 0;
            return ",F" + flight + "," + (100 + 9 * flight + off) + "," + (700 + 7 * flight + off);
        };
        lake.write("reports", "id,site,flight,leaves,lands", 400, id -> id + ",site" + id % 10 + facts.apply(id));
        assertThat(lake.suspects("reports")).hasSize(240).contains("1 leaves=101 -> 100");
        lake.write("prices", "id,year,product,cost,price", 400, id -> id + ",FY" + (2010 + id % 10) + facts.apply(id));
        assertThat(lake.errors("prices")).isEmpty();
    }

    @Test
    void tablesAboutTheSameThingsOutvoteEachOther() {
        for (String table : List.of("crm", "billing", "support")) {
            int first = table.length();
            lake.write(table, "customer_id,name,city,credit", 100, line -> {
                int id = line + 5 * first;
                return "C" + (100 + id) + ",Name" + (500 + id) + ","
                        + CITIES.get(table.equals("crm") && id == 60 ? 1 : id % 5) + ","
                        + (id * first * 31 + table.charAt(0)) % 97;
            });
        }
        lake.profile();
        assertThat(lake.suspects("crm")).containsExactly("C160 city=Utrecht -> Bergen");
        assertThat(lake.errors("billing")).isEmpty();

        // A correction in one table changes what is held against another.
        lake.weft
                .correct("lake.billing", "C160", "city", "Utrecht", new Cancellation())
                .close();
        assertThat(lake.errors("crm")).isEmpty();
    }

    @Test
    void findsDanglingDeclaredKeysWithoutAProfile() throws SQLException {
        Path file = lake.root.resolve("shop.sqlite");
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement sql = database.createStatement()) {
            sql.executeUpdate("""
                    CREATE TABLE cities (name text PRIMARY KEY);
                    INSERT INTO cities VALUES ('Bergen'), ('Utrecht'), ('Gate 12');
                    CREATE TABLE bins (aisle integer, shelf integer, PRIMARY KEY (aisle, shelf));
                    INSERT INTO bins VALUES (1, 1), (2, 2);
                    CREATE TABLE stock (id integer PRIMARY KEY, city text REFERENCES cities (name), aisle integer,
                        shelf integer, FOREIGN KEY (aisle, shelf) REFERENCES bins (aisle, shelf));
                    INSERT INTO stock VALUES (1, 'Bergen', 1, 1), (2, 'Utrect', 2, 2), (3, NULL, 1, 2),
                        (4, 'Gate 13', NULL, 9);
                    """);
        }
        lake.weft.add("lake", file.toString(), new Cancellation()).close();
        assertThat(lake.suspects("stock"))
                .containsExactly("2 city=Utrect -> Utrecht", "4 city=Gate 13", "3 aisle=1", "3 shelf=2");
    }

    @Test
    void aDiscoveredKeyIsCheckedAgainWhenItsTargetChanges() {
        lake.write("customers", "customer_id,name", 50, id -> (100 + id) + ",N" + id);
        lake.write("orders", "order_id,customer_id", 200, id -> id + "," + (id == 5 ? 151 : 101 + id % 50));
        lake.profile();
        assertThat(lake.suspects("orders")).containsExactly("5 customer_id=151");
        lake.write("customers", "customer_id,name", 51, id -> (100 + id) + ",N" + id);
        assertThat(lake.suspects("orders")).isEmpty();
    }

    @Test
    void scoresAnEmptyTableAndColumnsNamedAsItsOwnFields() {
        lake.write("empty", "id,name", 0, id -> "");
        lake.write("odd", "value,occurrence,column,group", 40, id -> (id == 3 ? 90_000 : id) + ",a,b,c");
        assertThat(lake.errors("empty")).isEmpty();
        assertThat(lake.suspects("odd")).singleElement().asString().endsWith("#1 value=90000");
    }
}
