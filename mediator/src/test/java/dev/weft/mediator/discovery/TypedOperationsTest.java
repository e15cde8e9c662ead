package dev.weft.mediator.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeInference;
import dev.weft.linkage.semantic.TypeLibrary;
import dev.weft.mediator.FreshLake;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code SAME} and {@code MEMBER_OF}, on tables that were never profiled. */
class TypedOperationsTest extends FreshLake {
    private static final List<String> GARBAGE = List.of(
            "",
            " ",
            "n/a",
            "-",
            "::::",
            "1.2.3",
            "1.2.3.4/",
            "1.2.3.4/99",
            "::/999",
            "999.1.1.1",
            "1:2:3:4:5:6:7:8:9",
            "@",
            "a@b",
            "$",
            "()",
            "0x",
            "%00",
            "|us=",
            "日本語",
            "9".repeat(60),
            "1e999",
            "25:61",
            "2020-13-45T",
            "1.2.3.4-",
            "/8",
            "''",
            "\\");

    @BeforeEach
    void write() {
        lake.write("web.clicks", "ip,n", 60, at -> (at == 7 ? "junk" : "10.0." + at % 4 + "." + at) + "," + at);
        lake.write(
                "web.blocks",
                "net,low,high,least,most",
                3,
                at -> "10.0.%1$d.0/24,10.0.%1$d.0,10.0.%1$d.255,%1$d0,%1$d4".formatted(at));
        lake.write(
                "web.people",
                "zip",
                4,
                at -> List.of("501", "00501-1234", "10001", "unknown").get(at - 1));
        lake.write("web.towns", "code,town", 2, at -> at == 1 ? "501,Holtsville" : "10001,New York");
        lake.add("web");
    }

    @Test
    void comparesSpellings() {
        List<String> same = """
                501, '00501-1234'
                '501', '00501'
                '005011234', ' 501.0 ', 'zip'
                'Ann@Example.COM', 'Ann Lee <ann@example.com>'
                '(212) 555-0100', '+1 212.555.0100'
                '+44 (0)20 7946 0000', '0044 20 7946 0000'
                'U.S.A.', 'United States'
                'DE', 'deu'
                'Cote d''Ivoire', 'CI'
                'AND', 'Andorra'
                'Trinidad and Tobago', 'TT'
                'HTTP://Example.com:80/a/#top', 'http://example.com/a'
                'www.example.com/?q=1', 'http://www.example.com?q=1'
                '0-306-40615-2', 'ISBN 978-0-306-40615-7'
                '{123E4567-E89B-12D3-A456-426614174000}', '123e4567e89b12d3a456426614174000'
                '010.001.002.003', '::FFFF:10.1.2.3'
                '2001:db8::1', '2001:0DB8:0:0:0:0:0:0001'
                '10.0.0.1', 167772161
                '10.0.0.7/24', '10.0.0.0 - 10.0.0.255'
                '$1,200.50', '1.200,5 USD'
                '($5)', '-$5.00'
                '[10/Oct/2000:13:55:36 -0700]', '2000-10-10T20:55:36Z'
                'March 5, 2020 3:04 PM', timestamp '2020-03-05 15:04'
                'Thu, 05 Mar 2020 15:04:00 GMT', '2020/3/5 15:04'
                '2020-03-05 17:04+02:00', '2020-03-05 15:04:00.0 UTC'
                '25.12.2020', date '2020-12-25'
                '3:04 pm', '15:04:00'
                ' Big  Box', 'big box'
                """.lines().toList();
        List<String> different = """
                '00501-1234', '00502'
                '00501-1234', 'junk'
                'junk', 'junk', 'email'
                'a.b@example.com', 'ab@example.com'
                '212-555-0100 x1', '212-555-0100 x2'
                'Niger', 'Nigeria'
                'http://example.com/A', 'http://example.com/a'
                '978-0-306-40615-7', '978-0-306-40615-8'
                '::1', '0.0.0.1'
                '$5', '€5'
                '$1.200', '$1.20'
                '123456789', '123450000'
                """.lines().toList();
        assertThat(holding("SAME", same)).isEqualTo(same);
        assertThat(holding("NOT SAME", different)).isEqualTo(different);
        assertThat(value("SELECT SAME('a@example.com', NULL)")).isNull();
    }

    @Test
    void testsNetworksAndRanges() {
        List<String> inside = """
                '10.0.0.9', '10.0.0.2', '10.0.0.10'
                '255.255.255.255', '0.0.0.0/0'
                '10.0.0.1', '10.0.0.1'
                '10.0.0.1', '10.0.0.0/8', 'ip'
                '10.0.0.9', 167772160, 167772170
                '2001:db8::ff', '2001:db8::/33'
                '10.1.2.3', '::ffff:10.1.0.0/112'
                5, 5, 5.5
                '9', '2', '10', 'number'
                date '2020-02-29', '2020-01-01', '1 Mar 2020'
                '$1,500', 1000, 2000
                '00501-1234', 0, 999
                'b', 'A', 'C', 'text'
                """.lines().toList();
        List<String> outside = """
                '10.0.0.1', '::/0'
                '::1', '0.0.0.0/0'
                '10.0.0.1', '10.0.0.1/33'
                '10.0.0.9', '10.0.0.10', '10.0.0.2'
                'five', 1, 9
                """.lines().toList();
        assertThat(holding("MEMBER_OF", inside)).isEqualTo(inside);
        assertThat(holding("NOT MEMBER_OF", outside)).isEqualTo(outside);
    }

    @Test
    void aNetworkHoldsTheAddressesThatShareItsPrefix() {
        Random random = new Random(1);
        lake.write("web.pairs", "address,network,expected", 600, at -> {
            int bits = at % 2 == 0 ? 32 : 128;
            BigInteger base = new BigInteger(bits, random).and(new BigInteger(bits, random));
            int flipped = random.nextInt(bits);
            int prefix = Math.min(bits, Math.max(0, bits - flipped - 2 + random.nextInt(4)));
            return spelt(base.flipBit(flipped), bits) + "," + spelt(base, bits) + "/" + prefix + ","
                    + (flipped < bits - prefix);
        });
        assertThat(value("SELECT count(*) FROM web.pairs WHERE MEMBER_OF(address, network) = expected"))
                .isEqualTo(600L);
    }

    private static String spelt(BigInteger address, int bits) {
        return InetAddresses.toAddrString(
                bits == 32 ? InetAddresses.fromIPv4BigInteger(address) : InetAddresses.fromIPv6BigInteger(address));
    }

    @Test
    void theEngineRejectsWhatJavaDoesAndNeverFails() {
        String values = GARBAGE.stream()
                .map(text -> "('" + text + "')")
                .collect(Collectors.joining(", ", " FROM (VALUES ", ") t(v)"));
        for (SemanticType type : new TypeLibrary(List.of(), 1).types()) {
            assertThat(GARBAGE).as(type.name()).allMatch(text -> text.isBlank() || TypeInference.isMisfit(type, text));
            assertThat(value("SELECT count(*)" + values + " WHERE SAME(v, v, '" + type.name() + "')"))
                    .as(type.name())
                    .isEqualTo(0L);
        }
        assertThat(value("SELECT count(*)" + values
                        + " WHERE MEMBER_OF(v, v) OR MEMBER_OF('1.2.3.4', v) OR MEMBER_OF(v, 1, 2)"
                        + " OR MEMBER_OF(v, v, v, 'date') OR MEMBER_OF(v, v, v, 'currency')"))
                .isEqualTo(0L);
    }

    @Test
    void followsColumnsThroughViewsAndSubQueries() {
        lake.namedRows("CREATE VIEW codes AS SELECT trim(zip) AS z FROM web.people GROUP BY zip");
        assertThat(value("SELECT count(*) FROM codes JOIN web.towns ON SAME(z, code)"))
                .isEqualTo(3L);
        assertThat(value("SELECT z FROM codes WHERE NOT EXISTS (SELECT 1 FROM web.towns WHERE SAME(code, z))"))
                .isEqualTo("unknown");
        assertThat(value("SELECT count(*) FILTER (WHERE NOT SAME(z, 501)) FROM codes"))
                .isEqualTo(2L);
    }

    @Test
    void saysWhatIsWrongWithACall() {
        assertThatThrownBy(() -> value("SELECT SAME(1)")).hasMessageContaining("SAME(a, b)");
        assertThatThrownBy(() -> value("SELECT SAME('a', 'b', 'emial')"))
                .hasMessageContaining("no type emial")
                .hasMessageContaining("email");
        assertThatThrownBy(() -> value("SELECT SAME(ip, ip, ip) FROM web.clicks"))
                .hasMessageContaining("name in quotes");
        assertThatThrownBy(() -> value("SELECT SAME(ip, net) FROM web.clicks, web.blocks"))
                .hasMessageContaining("web.blocks.net is of type ip-block");
        assertThatThrownBy(() -> value("SELECT MEMBER_OF(town, town, town) FROM web.towns"))
                .hasMessageContaining("Name their type");
        assertThatThrownBy(() -> value("SELECT SAME('01/02/2020', date '2020-02-01')"))
                .hasMessageContaining("day-first or month-first");
        lake.write("web.prices", "price", 3, at -> at + ".234");
        assertThatThrownBy(() -> value("SELECT MEMBER_OF(price, 1, 2) FROM web.prices"))
                .hasMessageContaining("weft.yaml");
    }

    @Test
    void joinsByHashingOrSorting() {
        Map<String, Long> counts = new LinkedHashMap<>();
        counts.put("web.clicks JOIN web.blocks ON MEMBER_OF(ip, net)", 44L);
        counts.put("web.clicks, web.blocks WHERE MEMBER_OF(ip, low, high)", 44L);
        counts.put("web.clicks LEFT JOIN web.blocks ON MEMBER_OF(ip, net)", 60L);
        counts.put("web.clicks JOIN web.blocks ON MEMBER_OF(n, least, most)", 15L);
        counts.put("web.clicks WHERE NOT EXISTS (SELECT 1 FROM web.blocks WHERE MEMBER_OF(ip, net))", 16L);
        counts.put(
                "web.clicks a, web.blocks, web.clicks b WHERE MEMBER_OF(a.ip, net) AND MEMBER_OF(b.n, least, most)",
                220L);
        counts.put("web.people JOIN web.towns ON SAME(zip, code)", 3L);
        counts.put("web.clicks a FULL JOIN web.clicks b ON SAME(a.ip, b.ip)", 61L);
        for (Map.Entry<String, Long> join : counts.entrySet()) {
            String query = "SELECT count(*) FROM " + join.getKey();
            assertThat(value(query)).as(query).isEqualTo(join.getValue());
            assertThat(lake.namedRows("EXPLAIN ANALYZE " + query).toString())
                    .as(query)
                    .containsPattern("(HASH|IE|MERGE)_JOIN")
                    .doesNotContain("CROSS_PRODUCT", "NESTED_LOOP", "BLOCKWISE");
        }
    }

    @Test
    void theEnginesPlanShowsAJoinOfAllPairs() {
        assertThat(lake.namedRows("EXPLAIN ANALYZE SELECT ip, net FROM web.clicks, web.blocks")
                        .toString())
                .contains("CROSS_PRODUCT");
    }

    /** The argument lists for which a function is true. */
    private List<String> holding(String function, List<String> arguments) {
        return arguments.stream()
                .filter(each -> Objects.equals(value("SELECT " + function + "(" + each + ")"), true))
                .toList();
    }

    private Object value(String query) {
        return lake.namedRows(query).get(0).values().iterator().next();
    }
}
