package dev.weft.linkage.link;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameMatchTest {
    @ParameterizedTest
    @CsvSource({
        "InvoiceID, INVOICES",
        "company_id, companies",
        "id_équipe, Equipes",
        "orderlineid, order_lines",
        "billing_address_id, addresses",
        "w_suppkey, supplier",
        "warehouse2, dim_warehouse"
    })
    void aNameMentionsItsTable(String column, String table) {
        assertThat(NameMatch.of(column, table)).isGreaterThanOrEqualTo(0.7);
    }

    @ParameterizedTest
    @CsvSource({"id, customers", "order_count, orders", "quantity, products", "order_id, order_lines", "_, x"})
    void otherNamesDoNot(String column, String table) {
        assertThat(NameMatch.of(column, table)).isLessThan(0.6);
    }
}
