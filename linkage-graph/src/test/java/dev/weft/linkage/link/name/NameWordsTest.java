package dev.weft.linkage.link.name;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.TableName;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameWordsTest {
    @ParameterizedTest
    @CsvSource({
        "InvoiceID, INVOICES",
        "company_id, companies",
        "id_équipe, Equipes",
        "orderlineid, order_lines",
        "billing_address_id, addresses",
        "w_suppkey, supplier",
        "warehouse2, dim_warehouse",
        "idcliente, clientes",
        "KundeNr, Kunden",
        "lngVendorID, tblVendors"
    })
    void aNameMentionsItsTable(String column, String table) {
        assertThat(NameWords.of(column).mentions(NameWords.of(table))).isGreaterThanOrEqualTo(0.7);
    }

    @ParameterizedTest
    @CsvSource({"id, customers", "order_count, orders", "quantity, products", "order_id, order_lines", "_, x", "c1, t1"
    })
    void otherNamesDoNot(String column, String table) {
        assertThat(NameWords.of(column).mentions(NameWords.of(table))).isLessThan(0.6);
    }

    @Test
    void whatAllNeighboursShareIsLeftOut() {
        assertThat(Naming.ofColumns(List.of("ps_partkey", "ps_suppkey", "ps_cost")))
                .extracting(NameWords::whole)
                .containsExactly("part", "supp", "cost");
        assertThat(tables("wp_posts", "wp_users", "wp_post_meta"))
                .containsExactlyInAnyOrder("post", "user", "postmeta");
        assertThat(tables("film", "film_actor", "film_text"))
                .containsExactlyInAnyOrder("film", "filmactor", "filmtext");
    }

    private static List<String> tables(String... names) {
        return Naming.ofTables(
                        Stream.of(names).map(name -> TableName.of("a", name)).toList())
                .values()
                .stream()
                .map(NameWords::whole)
                .toList();
    }
}
