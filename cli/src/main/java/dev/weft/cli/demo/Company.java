package dev.weft.cli.demo;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The tables of a seller of outdoor gear. All names are made up, and a seed always gives the same rows.
 *
 * <p>A customer's region can be reached in two ways: by {@code region}, which was typed in and is often misspelt, or
 * through {@code office_id}, which is always right. A few customers were entered twice, some orders name a customer who
 * does not exist, and a few have an absurd quantity. The last three tables have nothing to do with the others.
 */
public final class Company {
    private static final int CUSTOMERS = 400;
    private static final int DUPLICATES = 12;
    private static final int ORDERS = 3000;
    private static final int FIRST_CUSTOMER = 1001;
    private static final int FIRST_OFFICE = 101;
    private static final int FIRST_PRODUCT = 501;
    private static final LocalDate NEW_YEAR = LocalDate.of(2024, 1, 1);

    private static final List<String> REGIONS = list("Scandinavia, Benelux, Iberia, Baltics, Alpine, Adriatic");

    /** Three for each region, in its order. */
    private static final List<String> CITIES = list("Oslo, Malmö, Aarhus, Utrecht, Ghent, Luxembourg, Porto, Bilbao,"
            + " Valencia, Riga, Tartu, Kaunas, Graz, Bern, Bolzano, Split, Trieste, Koper");

    private static final List<String> FIRST_NAMES = list("Ada, Bruno, Carla, Dario, Elin, Femke, Goran, Hanna, Iker,"
            + " Jonas, Katrin, Luka, Marta, Nils, Olga, Pedro, Rasa, Sanne, Tomás, Ulla, Vera, Wim, Yara, Zoë");
    private static final List<String> LAST_NAMES = list("Almeida, Berg, Costa, Dekker, Egger, Ferrer, Gruber, Horvat,"
            + " Ibarra, Jansen, Kalnins, Lindqvist, Moser, Novak, Olsen, Peeters, Rossi, Saar, Tamm, Urban, Visser,"
            + " Weber, Zupan, Müller");
    private static final List<String> LINES = list("Fjord, Summit, Tundra, Harbour");

    /** A kind of product, its category and its lowest price in euros. */
    private record Gear(String name, String category, int price) {}

    private static final List<Gear> GEAR = List.of(
            new Gear("Tent", "Camping", 180),
            new Gear("Sleeping Bag", "Camping", 90),
            new Gear("Stove", "Camping", 45),
            new Gear("Kayak", "Water", 420),
            new Gear("Paddle", "Water", 60),
            new Gear("Dry Bag", "Water", 20),
            new Gear("Rain Jacket", "Clothing", 110),
            new Gear("Boots", "Clothing", 130),
            new Gear("Backpack", "Hiking", 75),
            new Gear("Headlamp", "Hiking", 25));

    private final Random random;
    private final List<SampleTable> tables;

    public Company(long seed) {
        random = new Random(seed);
        tables = List.of(
                regions(), offices(), customers(), products(), orders(), vacancies(), canteenMenu(), meterReadings());
    }

    public List<SampleTable> tables() {
        return tables;
    }

    private SampleTable regions() {
        return generate(
                "regions",
                "region_id, name, manager",
                REGIONS.size(),
                at -> List.of(at + 1, REGIONS.get(at), FIRST_NAMES.get(at * 4).charAt(0) + ". " + pick(LAST_NAMES)));
    }

    private SampleTable offices() {
        return generate(
                "offices",
                "office_id, city, region_id",
                CITIES.size(),
                at -> List.of(FIRST_OFFICE + at, CITIES.get(at), at / 3 + 1));
    }

    private SampleTable customers() {
        List<String> names = new ArrayList<>();
        FIRST_NAMES.forEach(first -> LAST_NAMES.forEach(last -> names.add(first + " " + last)));
        Collections.shuffle(names, random);
        List<List<Object>> rows = new ArrayList<>();
        for (int at = 0; at < CUSTOMERS - DUPLICATES; at++) {
            int office = random.nextInt(CITIES.size());
            String region = REGIONS.get(office / 3);
            rows.add(List.of(
                    FIRST_CUSTOMER + at,
                    names.get(at),
                    email(names.get(at)),
                    FIRST_OFFICE + office,
                    oneIn(12) ? withLettersSwapped(region, 3) : region,
                    NEW_YEAR.minusDays(random.nextInt(1500))));
        }
        for (int copy = 0; copy < DUPLICATES; copy++) {
            List<Object> again = new ArrayList<>(rows.get(copy * (CUSTOMERS / DUPLICATES)));
            String name = again.get(1).toString();
            again.set(0, FIRST_CUSTOMER + rows.size());
            again.set(1, withLettersSwapped(name, name.length() - 3));
            rows.add(again);
        }
        return new SampleTable("customers", list("customer_id, name, email, office_id, region, joined"), rows);
    }

    private SampleTable products() {
        return generate("products", "product_id, name, category, price", GEAR.size() * LINES.size(), at -> {
            Gear gear = GEAR.get(at / LINES.size());
            int euros = gear.price() + random.nextInt(gear.price());
            return List.of(
                    FIRST_PRODUCT + at,
                    LINES.get(at % LINES.size()) + " " + gear.name(),
                    gear.category(),
                    BigDecimal.valueOf(euros * 100L + 95, 2));
        });
    }

    private SampleTable orders() {
        return generate(
                "orders",
                "order_id, customer_id, product_id, quantity, ordered",
                ORDERS,
                at -> List.of(
                        70_001 + at,
                        oneIn(150) ? 9000 + random.nextInt(8) : FIRST_CUSTOMER + random.nextInt(CUSTOMERS),
                        FIRST_PRODUCT + random.nextInt(GEAR.size() * LINES.size()),
                        at % 1000 == 617 ? 1111 : 1 + Math.min(random.nextInt(6), random.nextInt(6)),
                        NEW_YEAR.plusDays(at * 365L / ORDERS)));
    }

    private SampleTable vacancies() {
        List<String> roles = list("Accountant, Buyer, Forklift driver, Photographer, Web developer, Translator");
        return generate(
                "vacancies",
                "reference, title, closes",
                roles.size(),
                at -> List.of("JOB-" + (41 + at), roles.get(at), NEW_YEAR.plusDays(380 + random.nextInt(60))));
    }

    private SampleTable canteenMenu() {
        List<String> dishes = list("Lentil soup, Mushroom risotto, Fish stew, Falafel wrap, Goulash, Leek pie");
        return generate(
                "canteen_menu",
                "served, dish, calories",
                40,
                at -> List.of(NEW_YEAR.plusWeeks(at / 5).plusDays(at % 5), pick(dishes), 600 + random.nextInt(300)));
    }

    private SampleTable meterReadings() {
        return generate(
                "meter_readings",
                "building, week_of, kwh",
                104,
                at -> List.of(
                        at % 2 == 0 ? "Warehouse" : "Workshop",
                        NEW_YEAR.plusWeeks(at / 2),
                        BigDecimal.valueOf(18_000 + random.nextInt(9000), 1)));
    }

    private static SampleTable generate(String name, String columns, int rows, IntFunction<List<Object>> row) {
        return new SampleTable(
                name, list(columns), IntStream.range(0, rows).mapToObj(row).toList());
    }

    private static String withLettersSwapped(String word, int at) {
        return word.substring(0, at) + word.charAt(at + 1) + word.charAt(at) + word.substring(at + 2);
    }

    private static String email(String name) {
        String bare = Normalizer.normalize(name, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
        return bare.toLowerCase(Locale.ROOT).replace(' ', '.') + "@example.com";
    }

    private boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> list(String items) {
        return List.of(items.split(", ", -1));
    }
}
