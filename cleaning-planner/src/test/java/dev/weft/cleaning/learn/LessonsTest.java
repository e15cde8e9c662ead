package dev.weft.cleaning.learn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LessonsTest {
    private static Lessons.Answered answered(List<String> column, Example... examples) {
        ColumnCounts vocabulary = new ColumnCounts();
        column.forEach(vocabulary::add);
        return new Lessons.Answered(List.of(examples), vocabulary);
    }

    private static Lessons lessons(List<String> column, Example... examples) {
        return Lessons.of(List.of(answered(column, examples))).get(0);
    }

    private static List<String> column(IntFunction<String> value, String... others) {
        List<String> column =
                new ArrayList<>(IntStream.range(0, 300).mapToObj(value).toList());
        column.addAll(List.of(others));
        return column;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    5 kg>5; 17 kg>17; 230 kg>230                                      | 41 kg          | 41
                    5.0 lb>5; 7.50 pounds>7.5; 2.0 lb.>2; 3.0 lb>3                    | 4.0 lbs (net)  | 4
                    ID-17>17; ID-4>4; ID-950>950                                      | ID-33          | 33
                    $1,200.50>1200.50; $3.00>3.00; $14,000.10>14000.10                | $2,000,000.00  | 2000000.00
                    1.200,5>1200.5; 3,25>3.25; 7,5>7.5                                | 9,75           | 9.75
                    0.30000000000000004>0.3; 1.0999999999999999>1.1; 2.2000000000000002>2.2 | 0.7999999999999999 | 0.8
                    12%>0.12; 5%>0.05; 80%>0.8                                        | 33%            | 0.33
                    OSLO>Oslo; NEW DELHI>New Delhi; IZMIR>Izmir                       | RIO BRANCO     | Rio Branco
                    a_b>a b; cd_e_f>cd e f; gh_i>gh i                                 | x_y_z          | x y z
                    Elm St>Elm Street; Oak St>Oak Street; Old Mill St>Old Mill Street | Stone St       | Stone Street
                    3/14/2021>2021-03-14; 12/1/2020>2020-12-01; 7/4/1999>1999-07-04   | 1/2/2003       | 2003-01-02
                    5 Mar 2021>2021-03-05; 1 Dec 2020>2020-12-01; 9 Jul 1999>1999-07-09 | 2 Jan 2003   | 2003-01-02
                    7:05 PM>19:05; 9:30 AM>09:30; 1:00 PM>13:00                       | 11:15 PM       | 23:15
                    Berg, Ann>Ann Berg; Roy, Tom>Tom Roy; Li, Wei>Wei Li              | Diaz, Eva      | Eva Diaz
                    5551234567>555-123-4567; 5550001111>555-000-1111; 4442223333>444-222-3333 | 1112223333 | 111-222-3333
                    1 h 5 m>65 min; 2 h 30 m>150 min; 1 h 45 m>105 min                | 3 h 1 m        | 181 min
                    150>00150; 2134>02134; 501>00501                                  | 7030           | 07030
                    cafÃ©>café; MÃ¼ller>Müller; seÃ±or>señor                          | GÃ¶teborg      | Göteborg
                    """)
    void learnsAnEditThatHoldsForTheMajority(String answers, String value, String mended) {
        Example[] examples = List.of(answers.split("; ")).stream()
                .map(answer -> answer.split(">", -1))
                .map(pair -> new Example(pair[0], pair[1]))
                .toArray(Example[]::new);

        Opinion opinion = lessons(column(i -> examples[i % examples.length].was(), value), examples)
                .judge(value);

        assertThat(opinion.suggestion()).isEqualTo(mended);
        assertThat(opinion.confidence()).isBetween(0.9, opinion.error());
    }

    @Test
    void oneOddAnswerCondemnsNoCleanColumn() {
        List<IntFunction<String>> kinds = List.of(
                i -> String.valueOf(100 + i * 7),
                i -> i % 40 + "." + i % 9 + " kg",
                i -> List.of("open", "closed", "closed", "held").get(i % 4),
                i -> "grade " + (char) ('A' + i % 3),
                i -> List.of("Ann Berg", "Tom Roy", "Eva Maria Diaz", "Li Wei", "Jo Lund")
                        .get(i % 5),
                i -> "2021-0" + (1 + i % 9) + "-1" + i % 10);
        Random random = new Random(1);
        for (IntFunction<String> kind : kinds) {
            List<String> column = column(kind);
            for (int trial = 0; trial < 10; trial++) {
                String was = column.get(random.nextInt(column.size()));
                List<String> odd = new ArrayList<>(List.of(
                        was.toUpperCase(Locale.ROOT),
                        was + " x",
                        was.substring(1),
                        was.replaceFirst("[ -][^ -]*$", ""),
                        column.get(random.nextInt(column.size()))));
                odd.add(null);
                for (String value : odd) {
                    Lessons lessons = lessons(column, new Example(was, value));
                    assertThat(column)
                            .as("%s to %s", was, value)
                            .allMatch(it -> lessons.judge(it).error() < 0.5);
                }
            }
        }
    }

    @Test
    void correctionsFromOneValueInUseToAnotherRewriteNothing() {
        Example closed = new Example("state A", "state B");
        Lessons lessons = lessons(column(i -> i % 3 == 0 ? "state A" : "state B"), closed, closed, closed, closed);

        assertThat(lessons.judge("state A").error()).isLessThan(0.5);
    }

    @Test
    void correctedSlipsRewriteNoRightNameThatLooksLikeAnother() {
        List<String> names = List.of("Maria", "Jonas", "Peter", "Karin");
        Lessons lessons = lessons(
                column(
                        i -> i % 30 == 0 ? "Marta" : i % 7 == 0 ? "Jones" : names.get(i % 4),
                        "Petr",
                        "Karinn",
                        "Jonsa",
                        "Pater"),
                new Example("Petr", "Peter"),
                new Example("Karinn", "Karin"),
                new Example("Jonsa", "Jonas"),
                new Example("Pater", "Peter"));

        assertThat(lessons.judge("Karim").suggestion()).isEqualTo("Karin");
        assertThat(lessons.judge("Jones").error()).isZero();
        assertThat(lessons.judge("Marta").confidence()).isLessThan(0.9);
    }

    @Test
    void confirmationsSpeakAgainstAnEdit() {
        List<String> column = column(i -> i + " kg");
        Example[] corrections = {new Example("1 kg", "1"), new Example("2 kg", "2")};
        Lessons confirmed = lessons(
                column, corrections[0], corrections[1], new Example("3 kg", "3 kg"), new Example("4 kg", "4 kg"));

        assertThat(lessons(column, corrections).judge("9 kg").error()).isGreaterThan(0.5);
        assertThat(confirmed.judge("9 kg").error()).isLessThan(0.1);
    }

    @Test
    void learnsASpellingOfMissing() {
        Example missing = new Example("tbd", null);
        Opinion opinion = lessons(column(i -> i % 10 == 0 ? "tbd" : "" + i), missing, missing)
                .judge("tbd");

        assertThat(opinion.suggestion()).isNull();
        assertThat(opinion.confidence()).isGreaterThan(0.9);
    }

    @Test
    void editsThatTheAnswersCannotTellApartShareTheConfidence() {
        Lessons lessons = lessons(
                column(i -> (1 + i % 12) + "/" + (1 + i % 11) + "/2020"),
                new Example("1/1/2020", "2020-01-01"),
                new Example("2/2/2020", "2020-02-02"),
                new Example("3/3/2020", "2020-03-03"));

        assertThat(lessons.judge("4/5/2020").error()).isGreaterThan(0.9);
        assertThat(lessons.judge("4/5/2020").confidence()).isLessThan(0.6);
    }

    @Test
    void aGarbledCharacterIsKnownInOtherColumns() {
        List<Lessons> lessons = Lessons.of(List.of(
                answered(
                        column(i -> i % 2 == 0 ? "Bergen" : "Tromso", "B?rg?n", "Tr?ms?"),
                        new Example("B?rg?n", "Bergen"),
                        new Example("Tr?ms?", "Tromso")),
                answered(column(i -> i + " boxes", "7 b?xes"))));

        assertThat(lessons.get(1).judge("7 b?xes").suggestion()).isEqualTo("7 boxes");
        assertThat(lessons.get(1).judge("7 boxes").error()).isZero();
    }
}
