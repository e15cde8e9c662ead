package dev.weft.benchmarks.funds;

import dev.weft.benchmarks.MadeUpWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The true facts of a made-up country, before anyone has typed them in. Every name is random syllables. */
final class Country {
    private static final List<String> TRADES = List.of("Shipping", "Paving", "Optics", "Textiles", "Foods");

    final List<String> states;
    final List<String> cities;
    final List<Firm> firms = new ArrayList<>();
    final List<Person> people = new ArrayList<>();
    final List<Person> members = new ArrayList<>();
    private final Random random;

    record Firm(
            String number,
            String name,
            String city,
            @Nullable Firm parent) {}

    record Person(String page, String name, String state, List<Person> relatives, List<Firm> jobs) {}

    Country(Random random) {
        this.random = random;
        states = words(8);
        cities = words(25);
        for (int at = 0; at < 200; at++) {
            firm(at < 150 ? null : firms.get(random.nextInt(150)));
        }
        for (int at = 0; at < 60; at++) {
            member(any(firms));
        }
    }

    Firm firm(@Nullable Firm parent) {
        return firm(MadeUpWords.word(random) + " " + MadeUpWords.word(random) + " " + any(TRADES), any(cities), parent);
    }

    Firm firm(String name, String city, @Nullable Firm parent) {
        Firm firm = new Firm("F-" + (1000 + firms.size()), name, city, parent);
        firms.add(firm);
        return firm;
    }

    /** A member of parliament with two relatives, of whom one works for this firm. */
    Person member(Firm employer) {
        String family = MadeUpWords.word(random);
        List<Person> relatives = Stream.of(List.of(employer), List.<Firm>of())
                .map(jobs -> person(MadeUpWords.word(random) + " " + family, any(states), List.of(), jobs))
                .toList();
        Person member = person(MadeUpWords.word(random) + " " + family, any(states), relatives, List.of());
        members.add(member);
        return member;
    }

    Person person(String name, String state, List<Person> relatives, List<Firm> jobs) {
        Person person = new Person("P-" + (1000 + people.size()), name, state, relatives, jobs);
        people.add(person);
        return person;
    }

    /** Whether a relative of the sponsor works for the firm or for its parent. */
    static boolean isSuspicious(Person sponsor, Firm firm) {
        return sponsor.relatives().stream()
                .flatMap(relative -> relative.jobs().stream())
                .anyMatch(job -> job.equals(firm) || job.equals(firm.parent()));
    }

    <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String other(List<String> choices, String than) {
        return any(choices.stream().filter(choice -> !choice.equals(than)).toList());
    }

    private List<String> words(int count) {
        return Stream.generate(() -> MadeUpWords.word(random))
                .distinct()
                .limit(count)
                .toList();
    }
}
