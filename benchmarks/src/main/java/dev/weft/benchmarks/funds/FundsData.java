package dev.weft.benchmarks.funds;

import static java.util.stream.Collectors.joining;

import dev.weft.benchmarks.CsvFiles;
import dev.weft.benchmarks.MadeUpWords;
import dev.weft.benchmarks.funds.Country.Firm;
import dev.weft.benchmarks.funds.Country.Person;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** Writes the data of examples/funds, with planted cases and with decoys that only look like them. */
public final class FundsData {
    private static final int HONEST_FUNDS = 600;
    private static final double DIRTY_SHARE = 0.1;

    private final Random random;
    private final Country country;
    private final List<Fund> funds = new ArrayList<>();

    /** What went wrong when a fund was typed in. */
    private enum Slip {
        NONE,
        MISSPELT_STATE,
        MISSPELT_CITY,
        WRONG_CITY,
        MISSPELT_SPONSOR,
        RESPELT_FIRM,
        ALL_OF_THEM;

        boolean includes(Slip slip) {
            return this == slip || this == ALL_OF_THEM;
        }
    }

    private record Fund(Person sponsor, Firm recipient, Slip slip) {}

    private FundsData(long seed) {
        random = new Random(seed);
        country = new Country(random);
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 1) {
            throw new IllegalArgumentException("Give the folder to write to.");
        }
        write(Path.of(arguments[0]), 1);
    }

    /** Writes a folder for each store, and {@code planted.csv} with the funds that are to be found. */
    public static void write(Path folder, long seed) throws IOException {
        FundsData data = new FundsData(seed);
        for (Slip slip : Slip.values()) {
            data.plant(slip);
        }
        data.addHonestFunds();
        Collections.shuffle(data.funds, data.random);
        data.writeFunds(folder);
        data.writeFacts(folder);
    }

    /** Two cases, one through a subsidiary, and three decoys with the same slip. */
    private void plant(Slip slip) {
        Firm parent = country.firm(null);
        Firm employer = country.firm(parent);
        Person member = country.member(employer);
        funds.add(new Fund(member, employer, slip));
        funds.add(new Fund(country.member(parent), country.firm(parent), slip));

        Person namesake =
                country.person(member.name(), country.other(country.states, member.state()), List.of(), List.of());
        funds.add(new Fund(namesake, employer, slip));
        funds.add(new Fund(
                member, country.firm(employer.name(), country.other(country.cities, employer.city()), null), slip));
        Firm sister = country.firm(parent);
        funds.add(new Fund(member, sister, slip));
    }

    private void addHonestFunds() {
        Stream.generate(() -> new Fund(
                        country.any(country.members),
                        country.any(country.firms),
                        random.nextDouble() < DIRTY_SHARE ? country.any(List.of(Slip.values())) : Slip.NONE))
                .filter(fund -> !Country.isSuspicious(fund.sponsor(), fund.recipient()))
                .limit(HONEST_FUNDS)
                .forEach(funds::add);
    }

    private void writeFunds(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        List<String> planted = new ArrayList<>();
        for (Fund fund : funds) {
            int number = lines.size() + 1;
            lines.add(number + "," + typedIn(fund) + "," + 1000 * (5 + random.nextInt(900)));
            if (Country.isSuspicious(fund.sponsor(), fund.recipient())) {
                planted.add(number + "," + fund.slip().name().toLowerCase(Locale.ROOT));
            }
        }
        CsvFiles.write(
                folder.resolve("budget/earmarks.csv"), "no,sponsor,state,recipient,zip,city,amount", lines.stream());
        CsvFiles.write(folder.resolve("planted.csv"), "no,slip", planted.stream());
    }

    private String typedIn(Fund fund) {
        Firm firm = fund.recipient();
        String city = fund.slip() == Slip.WRONG_CITY ? country.other(country.cities, firm.city()) : firm.city();
        return String.join(
                ",",
                typed(fund.sponsor().name(), fund, Slip.MISSPELT_SPONSOR),
                typed(fund.sponsor().state(), fund, Slip.MISSPELT_STATE),
                fund.slip().includes(Slip.RESPELT_FIRM)
                        ? typed(firm.name(), fund, Slip.RESPELT_FIRM).toUpperCase(Locale.ROOT) + " INC"
                        : firm.name(),
                String.valueOf(10_000 + 137 * country.cities.indexOf(firm.city())),
                typed(city, fund, Slip.MISSPELT_CITY));
    }

    private String typed(String text, Fund fund, Slip slip) {
        return fund.slip().includes(slip)
                ? Stream.generate(() -> MadeUpWords.mistyped(text, random))
                        .filter(it -> !it.equals(text))
                        .findFirst()
                        .orElseThrow()
                : text;
    }

    private void writeFacts(Path folder) throws IOException {
        CsvFiles.write(folder.resolve("lake/states.csv"), "name", country.states.stream());
        CsvFiles.write(folder.resolve("lake/cities.csv"), "name", country.cities.stream());
        CsvFiles.write(
                folder.resolve("lake/firms.csv"),
                "reg_no,name,city,parent_no",
                country.firms.stream()
                        .map(firm -> String.join(
                                ",",
                                firm.number(),
                                firm.name(),
                                firm.city(),
                                firm.parent() == null ? "" : firm.parent().number())));
        Files.write(
                Files.createDirectories(folder.resolve("wiki")).resolve("people.jsonl"),
                country.people.stream()
                        .map(person ->
                                "{\"_id\": \"%s\", \"name\": \"%s\", \"state\": \"%s\", \"relatives\": %s, \"jobs\": %s}"
                                        .formatted(
                                                person.page(),
                                                person.name(),
                                                person.state(),
                                                array(person.relatives().stream()
                                                        .map(Person::page)),
                                                array(person.jobs().stream().map(Firm::number))))
                        .toList());
    }

    /** Generated names need no escaping, in JSON or in CSV. */
    private static String array(Stream<String> names) {
        return names.map(name -> '"' + name + '"').collect(joining(", ", "[", "]"));
    }
}
