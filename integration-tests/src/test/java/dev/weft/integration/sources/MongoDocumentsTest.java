package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What documents can hold and tables cannot. */
class MongoDocumentsTest extends MongoFixture {
    private static final String ID = "65f0aa00bb11cc22dd33ee44";

    /** Documents are parted by {@code &}, and so are the rows of the answer. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            {tel:'5'} & {tel:null} & {}                 ; count(*) ; tel IS NULL ; 2
            {n:7} & {n:8} & {n:null} & {}               ; n ; n <> 7 ; 8
            {n:7} & {n:8} & {n:null} & {}               ; sum(CASE WHEN n < 8 THEN 1 ELSE 0 END) ; true ; 1
            {c:'red'} & {c:'green'} & {c:'blue'}        ; c ; c <> 'red' AND c <> 'green' ; blue
            {n:10} & {n:20} & {n:30}                    ; count(*) ; n > 15 ; 2
            {p:2} & {p:NumberLong(3)} & {p:0.5}         ; count(p), sum(p) ; true ; 3|5.5
            {p:2} & {p:'3'} & {p:'N/A'} & {p:1}         ; p ; p > 1 ; 2 & 3
            {p:2} & {p:'N/A'} & {p:undefined} & {}      ; count(*) ; p IS NULL ; 3
            {p:2} & {p:'2'} & {p:'two'} & {p:true}      ; count(*) ; p = '2' ; 2
            {p:'1'} & {p:'02'}                          ; p ; p < '1' ; 02
            {p:1.5} & {p:NaN} & {p:9.5}                 ; p ; p > 2 ; NaN & 9.5
            {p:1.5} & {p:NaN} & {p:9.5}                 ; p ; p <= 2 ; 1.5
            {addr:{city:'Bern', zip:null}}              ; "addr.city", "addr.zip" ; true ; Bern|null
            {a:{b:1}} & {a:[{b:1}]} & {a:'x'}           ; "a.b", a ; "a.b" IS NULL ; null|[{"b":1}] & null|"x"
            {a:{b:1}} & {a:'x'}                         ; "a.b" ; a IS NULL ; 1
            {a:[4,5]} & {a:[]} & {a:[null]} & {}        ; a ; a IS NOT NULL ; [4, 5] & [] & [null]
            {a:'x'} & {a:['x']} & {a:{}}                ; a ; true ; "x" & ["x"] & {}
            {a:[{d:ISODate('2024-01-02T00:00:00Z'), m:NumberDecimal('1.50')}]} ; a ; true ; [{"d":"2024-01-02T00:00:00Z","m":1.50}]
            {'a.b':1, a:{b:2}, 'c':{'$d':3}}            ; "a.b", "a.b_2", "c.$d" ; "a.b" = 1 ; 1|2|3
            {_id:{k:1, v:2}}                            ; "_id.v" ; "_id.k" = 1 ; 2
            {d:NumberDecimal('-0.00')} & {d:NumberDecimal('0.007')} & {d:NumberDecimal('1.25')} ; sum(d) ; true ; 1.257
            {u:UUID('00112233-4455-6677-8899-aabbccddeeff'), r:/a+/i, t:Timestamp(5, 1)} ; u, r, t ; true ; 00112233-4455-6677-8899-aabbccddeeff|/a+/i|Timestamp(5, 1)
            {n:1} & {n:2}                               ; sum(n) AS "sum(n).$all" ; true ; 3
            """)
    void answers(String documents, String columns, String condition, String rows) {
        mongo.insert("t", documents.split(" & ", -1));

        assertThat(analyst.rows("SELECT " + columns + " FROM doc.t WHERE " + condition))
                .containsExactlyInAnyOrder(rows.split(" & ", -1));
    }

    @Test
    void anObjectIdIsItsHexDigits() {
        mongo.insert("t", "{n: 1, owner: ObjectId('" + ID + "')}", "{n: 2, owner: ObjectId('" + "0".repeat(24) + "')}");
        String query = "SELECT n, owner FROM doc.t WHERE owner ";

        assertThat(analyst.rows(query + "= '" + ID + "'")).containsExactly("1|" + ID);
        assertThat(analyst.isFilteredBy("doc", query + "= '" + ID + "'")).isTrue();
        assertThat(analyst.rows(query + "= '65F0AA00BB11CC22DD33EE44'")).isEmpty();
        assertThat(analyst.rows(query + "<> 'nobody'")).hasSize(2);
        assertThat(analyst.rows(query + "> '5'")).hasSize(1);
        assertThat(analyst.rows(query + "LIKE '65%'")).hasSize(1);
    }

    @Test
    void namesThatDifferInCaseAreTwoCollections() {
        mongo.insert("Log", "{n: 1}");
        mongo.insert("log", "{n: 2}");

        assertThat(analyst.rows("SELECT n FROM doc.\"Log\"")).containsExactly("1");
        assertThat(analyst.rows("SELECT n FROM doc.\"log\"")).containsExactly("2");
    }

    @Test
    void aViewsCollationDoesNotCount() {
        mongo.insert("t", "{s: 'Oslo'}", "{s: 'oslo'}");
        mongo.database()
                .runCommand(Document.parse(
                        "{create: 'v', viewOn: 't', pipeline: [], collation: {locale: 'en', strength: 1}}"));

        assertThat(analyst.rows("SELECT s FROM doc.v WHERE s <> 'oslo'")).containsExactly("Oslo");
        assertThat(analyst.rows("SELECT s FROM doc.v WHERE s LIKE 'o%'")).containsExactly("oslo");
    }

    @Test
    void anObjectWhoseKeysAreDataStaysJson() {
        mongo.insert(
                "t",
                IntStream.range(0, 600).mapToObj(i -> "{hits: {k" + i + ": 1}}").toArray(String[]::new));

        assertThat(analyst.columns("SELECT * FROM doc.t")).containsExactly("_id text", "hits json");
    }

    @Test
    void excludedFieldsAreLeftOutAtAnyDepth() {
        mongo.insert("t", "{_id: 1, 'x.pin': 1, card: {pin: 2, bank: 'B'}, old: [{pin: 3, bank: 'C'}], 'y.z': 4}");
        analyst.add("safe", mongo.location(), List.of(), List.of("*.pin"));
        analyst.add("bank", mongo.location(), List.of("t.card.bank"), List.of());

        assertThat(analyst.rows("SELECT * FROM safe.t")).containsExactly("1|B|[{\"bank\":\"C\"}]|4");
        assertThat(analyst.rows("SELECT * FROM bank.t")).containsExactly("B");
    }

    @Test
    void withNoDatabaseInTheLocationEachIsASchema() {
        mongo.insert("t", "{n: 1}");
        String database = mongo.database().getName();
        analyst.add("server", mongo.location().replace(database, ""), List.of(database), List.of());

        assertThat(analyst.rows("SELECT n FROM server." + database + ".t")).containsExactly("1");
    }
}
