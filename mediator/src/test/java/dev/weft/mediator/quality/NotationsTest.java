package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mediator.FreshLake;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Values that mean the right thing, and are written unlike their column. */
class NotationsTest extends FreshLake {
    private static final List<String> CITIES = List.of("Bergen", "Utrecht", "Porto", "Kaunas", "Trieste");

    @Test
    void aWordAmongCodesAndACodeAmongWords() {
        lake.write(
                "people",
                "id,sex,state,blood",
                100,
                id -> id + ","
                        + (id == 1 ? "female" : id % 2 == 0 ? "F" : "M") + ","
                        + (id == 2 ? "NY" : id % 3 == 0 ? "New York" : "Nevada") + ","
                        + (id % 25 == 3 ? "AB" : id % 7 < 3 ? "A" : "O"));

        assertThat(lake.suspects("people")).containsExactlyInAnyOrder("1 sex=female -> F", "2 state=NY -> New York");
    }

    @Test
    void capitalsEscapesAndPunctuation() {
        lake.write(
                "shops",
                "id,name,tags",
                100,
                id -> id + ","
                        + switch (id) {
                            case 1 -> "HARBOUR BOOKS";
                            case 2 -> "harbour toys";
                            case 3 -> "NASA";
                            case 4 -> "Tea &amp; O''Neill";
                            default -> CITIES.get(id % 5) + " Shop " + (char) ('A' + id / 5);
                        }
                        + "," + (id == 5 ? "new | used" : id % 2 == 0 ? "new/used" : "antique"));

        assertThat(lake.suspects("shops"))
                .containsExactlyInAnyOrder(
                        "1 name=HARBOUR BOOKS -> Harbour Books", "2 name=harbour toys -> Harbour Toys",
                        "4 name=Tea &amp; O''Neill -> Tea & O'Neill", "5 tags=new | used -> new/used");
    }

    @Test
    void aSmallLetterAmongCapitals() {
        lake.write(
                "streets",
                "id,name",
                50,
                id -> id + "," + (id == 1 ? "Mill LANE" : id == 2 ? "TALSTRAßE" : "ROAD" + (char) ('A' + id % 26)));

        assertThat(lake.suspects("streets")).containsExactly("1 name=Mill LANE -> MILL LANE");
    }

    @Test
    void separatorsAndLostZeros() {
        lake.write("towns", "id,people,zip", 100, id -> {
            String people = String.format(Locale.ROOT, id % 5 == 0 ? "\"%,d\"" : "%d", 1000 + 37 * id);
            return id + "," + people + "," + String.format(Locale.ROOT, id % 7 == 0 ? "%d" : "%05d", 1000 + id);
        });

        assertThat(lake.suspects("towns")).hasSize(20 + 14).contains("5 people=1,185 -> 1185", "7 zip=1007 -> 01007");
    }

    @Test
    void aCommonPatternIsOddOnlyIfItAddsNumbersToTheUsualOne() {
        lake.write(
                "films",
                "id,rating,weight",
                140,
                id -> id + "," + (1 + id % 9) + "." + id % 4 + (id % 7 == 0 ? "/10," : ",") + (10 + id % 13)
                        + (id % 6 == 0 ? ".5 kg" : " kg"));

        assertThat(lake.suspects("films")).hasSize(20).allMatch(it -> it.endsWith("/10"));
    }

    @Test
    void aUnitIsSurelyRewrittenOnlyWhereItsColumnHasSettledOnOne() {
        List<String> units = List.of(" kg", " kg", " kg.", " kilogram", " kg", " kg.");
        lake.write(
                "parcels",
                "id,settled,unsettled",
                120,
                id -> id + "," + (5 + id % 7) + (id == 1 ? " KG," : " kg,") + (5 + id % 5)
                        + (id == 1 ? " KG" : units.get(id % 6)));

        assertThat(lake.sql("SELECT settled, unsettled FROM lake.parcels WHERE id = 1 WITH CLEANING"))
                .containsExactly(List.of("6 kg", "6 KG"));
    }
}
